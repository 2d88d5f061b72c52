import { describe, expect, test } from "vitest";
import { linked, R, reworded, S, U } from "./fixes";

const agent = (sentence, markup) => sentence.replace("agent", markup);

test("only places that say the same can give way to each other", () => {
  for (const kind of ["conflict", "drift", "stale", "overlap"]) {
    expect([reworded, linked].map((fix) => fix({ "a.md": R, "b.md": S }, kind))).toEqual([undefined, undefined]);
  }
});

test("code that the twin does not mention is a fact, which no fix drops", () => {
  const files = { "a.md": S.replace("agent", "agent with `svc restart`"), "b.md": S };
  expect([reworded(files), linked(files)]).toEqual(["withheld: code", "withheld: code"]);
  expect(reworded({ "a.md": agent(R, "`agent`"), "b.md": S })).toBe(S);
});

test.each([
  [S, "This agent must then be restarted.", "leans"],
  [S, "...and restart the agent after an edit.", "leans"],
  [S, "- restarts the agent after an edit", "leans"],
  [S, `"${R}`, "leans"],
  [`- Edits: ${S}`, R, "term"],
])("%j does not get the words %j, which would not read well there", (ours, theirs, reason) => {
  expect(reworded({ "a.md": ours, "b.md": theirs })).toBe(`withheld: ${reason}`);
});

describe("one sentence that two answer to", () => {
  const [one, two] = ["Stop the agent and then wait a day.", "Stop the agent. Then wait a day."];
  const files = (ours, theirs) => ({ "a.md": `${U} «${ours}»[^1]`, "b.md": `«${theirs}»` });

  test.each([
    [one, two],
    [two, one],
  ])("%s takes all of %s, or gives way to a link", (ours, theirs) => {
    expect(reworded(files(agent(ours, "[agent](c.md)"), theirs))).toBe(`${U} ${agent(theirs, "[agent](c.md)")}[^1]`);
    expect(linked({ "a.md": `«${ours}» ${U}`, "b.md": `«${theirs}»` })).toBe(`See [b](b.md). ${U}`);
  });

  test("loses nothing that stands between the two", () => {
    expect(reworded(files(two.replace(". ", ".[^2] "), one))).toBe("withheld: note");
    expect(reworded(files(two.replace(". ", ".\n\n"), one))).toBe("withheld: structure");
  });
});

describe("what our sentence holds stays", () => {
  test.each([
    ["a.md", "[agent](agent.md)"],
    ["a.md", "**agent**"],
    ["a.md", '<a id="bot">agent</a>'],
    ["a.mdx", "<Step n={1}>agent</Step>"],
    ["a.rst", "`agent <https://example.org>`_"],
    ["a.adoc", "xref:c.adoc[agent]"],
  ])("%s: %s", (name, markup) => {
    expect(reworded({ [name]: agent(R, markup), [name.replace("a", "b")]: S })).toBe(agent(S, markup));
  });

  test("our link, where the twin's leads elsewhere", () => {
    expect(reworded({ "a.md": agent(R, "[agent](/v1)"), "b.md": agent(S, "[agent](/v2)") })).toBe(
      agent(S, "[agent](/v1)"),
    );
  });

  test.each([
    ["a.md", "[^1]"],
    ["a.adoc", "footnote:[Since 2.0.]"],
    ["a.rst", " [1]_"],
  ])("a note after it in %s", (name, note) => {
    expect(reworded({ [name]: R + note, "b.md": S })).toBe(S + note);
  });

  test("the two colons that lead in to code", () => {
    const code = "::\n\n    restart now\n";
    expect(reworded({ "a.rst": R.replace(".", code), "b.rst": S })).toBe(S.replace(".", code));
    expect(reworded({ "a.rst": R, "b.rst": S.replace(".", code) })).toBe(S);
  });

  test("emphasis around all of it", () => {
    expect(reworded({ "a.md": `**${U} ${R}**`, "b.md": S })).toBe(`**${U} ${S}**`);
  });

  test.each([
    ["a.md", "![](icon.png) agent", "image"],
    ["a.md", '<a id="bot"></a>agent', "anchor"],
    ["a.adoc", "agentfootnote:[A program.] process", "note"],
    ["a.md", "[running agent](c.md)", "link"],
    ["a.md", "{% if beta %}new {% endif %}agent", "tag"],
  ])("or the fix is withheld: %s, %s", (name, markup, reason) => {
    expect(reworded({ [name]: agent(R, markup), [name.replace("a", "b")]: S })).toBe(`withheld: ${reason}`);
  });
});

describe("what the twin holds", () => {
  test("comes along, with links that work from here", () => {
    const twin = "Restart the **[agent](../api/agent.md#stop)** after you [edit](#editing) its [settings][s] file.";
    expect(reworded({ "a.md": R, "guide/deep/b.md": `${twin}\n\n[s]: ./settings.md\n` })).toBe(
      "Restart the **[agent](guide/api/agent.md#stop)** after you [edit](guide/deep/b.md#editing) its [settings](guide/deep/settings.md) file.",
    );
  });

  test.each([
    ["a.rst", "x/b.rst", ":doc:`agent <c>`", ":doc:`agent <x/c>`"],
    ["a.adoc", "x/b.adoc", "<<start,agent>>", "<<x/b.adoc#start,agent>>"],
    ["modules/x/pages/a.adoc", "modules/y/pages/b.adoc", "xref:c.adoc[agent]", "xref:y:c.adoc[agent]"],
    ["a.rst", "b.md", "[agent](c.md)", "agent"],
    ["a.md", "b.md", "[agent](a.md)", "agent"],
    ["a.rst", "b.rst", ":doc:`agent <a>`", "agent"],
    ["a.adoc", "b.adoc", "xref:a.adoc[agent]", "agent"],
    ["modules/x/pages/a.adoc", "modules/y/pages/b.adoc", "xref:x:a.adoc[agent]", "agent"],
  ])("from %s's twin %s, %s becomes %s", (name, twinName, link, moved) => {
    expect(reworded({ [name]: R, [twinName]: agent(S, link) })).toBe(agent(S, moved));
  });

  test("a full stop inside a link stays there", () => {
    const twin = S.replace("file.", "[file.](c.md)");
    expect(reworded({ "a.md": R, "b.md": twin })).toBe(twin);
  });

  test("a footnote stays behind, so that it cannot point to this page's", () => {
    const note = "\n\n[^1]: Ours.\n";
    expect(reworded({ "a.md": R + note, "b.md": `${agent(S, "agent[^1]")}\n\n[^1]: Theirs.\n` })).toBe(S + note);
  });

  test("an address that only its page defines is written out", () => {
    const url = "https://example.org/guide";
    expect(reworded({ "a.adoc": R, "b.adoc": `:url-guide: ${url}\n\n${agent(S, "{url-guide}[agent]")}` })).toBe(
      agent(S, `${url}[agent]`),
    );
    expect(reworded({ "a.rst": R, "b.rst": `${agent(S, "agent_")}\n\n.. _agent: ${url}\n` })).toBe(
      agent(S, `\`agent <${url}>\`__`),
    );
  });

  test.each([
    ["adoc", `:product: Acme\n\n${agent(S, "{product} agent")}`],
    ["rst", `${agent(S, "|product| agent")}\n\n.. |product| replace:: Acme\n`],
    ["mdx", `export const product = "Acme";\n\n${agent(S, "{product} agent")}`],
    ["md", agent(S, "{% if beta %}new {% endif %}agent")],
  ])("a value that only its page has withholds the fix in .%s", (extension, twin) => {
    expect(reworded({ [`a.${extension}`]: R, [`b.${extension}`]: twin })).toBe("withheld: foreign");
  });

  test.each([
    ["a.rst", "``agent``\\ s"],
    ["a.adoc", "``agent``s"],
  ])("code that touches a word is written so that %s reads it", (name, code) => {
    expect(reworded({ [name]: R, "b.md": agent(S, "`agent`s") })).toBe(agent(S, code));
  });

  test("code with a backtick in it is not written in another format", () => {
    expect(reworded({ "a.md": R, "b.rst": agent(S, "``a`b`` agent") })).toBe("withheld: foreign");
  });

  test("Markdown that MDX would not compile comes as words", () => {
    const twin = agent(S, "*agent* at <https://example.org>");
    expect(reworded({ "a.mdx": R, "b.md": twin })).toBe(agent(S, "agent at https://example.org"));
  });

  test("Markdown is not written into a block of HTML", () => {
    expect(reworded({ "a.md": `<p>\n${R}\n</p>`, "b.md": agent(S, "**agent**") })).toBe(`<p>\n${S}\n</p>`);
    expect(reworded({ "a.md": `<p>\n${R}\n</p>`, "b.md": agent(S, "`agent`") })).toBe("withheld: html");
  });
});

test.each([
  ["a.md", `> - ${R.replace(", ", ",\r\n>   ")}\r\n`, `> - ${S.replace(" after", "\r\n>   after")}\r\n`],
  ["a.md", `| Step |\n| --- |\n| ${R} |\n`, `| Step |\n| --- |\n| ${S} |\n`],
  ["a.rst", `.. note:: ${R.replace(", ", ",\n   ")}\n`, `.. note:: ${S.replace(" after", "\n   after")}\n`],
])("the twin's lines are fitted to their place in %s: %j", (name, ours, expected) => {
  expect(reworded({ [name]: ours, [name.replace("a", "b")]: S.replace(" after", "\nafter") })).toBe(expected);
});
