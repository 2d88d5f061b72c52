import { describe, expect, test } from "vitest";
import { linked, S, T, U } from "./fixes";

const TWINS = { md: "# Guide\n\n", mdx: "# Guide\n\n", rst: "Guide\n=====\n\n", adoc: "= Guide\n\n" };
const SEE = "See [Guide](b.md).";
const link = (text, extension = "md", twin = S) =>
  linked({ [`a.${extension}`]: text, [`b.${extension}`]: TWINS[extension] + twin });

describe("is withheld where it would lose or break something", () => {
  test.each([
    ["md", S.replace("agent", "![](icon.png) agent"), "image"],
    ["md", S.replace("agent", '<a id="bot"></a>agent'), "anchor"],
    ["md", S.replace("agent", "[agent](c.md)"), "link"],
    ["md", `${S}[^1]`, "note"],
    ["adoc", `${S}footnote:[Since 2.0.]`, "note"],
    ["adoc", S.replace("agent", "[[bot]]agent"), "anchor"],
    ["adoc", S.replace(" after", "\nifdef::beta[]\nafter"), "tag"],
    ["rst", S.replace(".", "::\n\n    restart now\n"), "leadIn"],
    ["rst", `${S} ::\n\n    restart now\n`, "leadIn"],
    ["md", `${S.replace(".", ":")}\n\n- ${T}`, "leadIn"],
    ["md", `{% if beta %}${S.replace(".", "{% endif %}.")}`, "tag"],
    ["md", `<div>\n${S}\n</div>`, "html"],
    ["md", `<table><tr><td>${S}</td></tr></table>`, "html"],
    ["adoc", `CAUTION: ${S}`, "callout"],
    ["adoc", `[WARNING]\n====\n${S}\n====`, "callout"],
    ["md", `> [!WARNING]\n> ${S}`, "callout"],
    ["md", `!!! danger\n\n    ${S}`, "callout"],
    ["md", `**Warning:** ${S}`, "callout"],
    ["rst", `.. warning:: ${S}`, "callout"],
    ["md", `**${U} ${S}**`, "cutsMarkup"],
    ["md", `_${S} ${U}_`, "cutsMarkup"],
    ["md", `[${S} ${U}](c.md)`, "cutsMarkup"],
    ["rst", `${"=".repeat(60)}  ===\n${S.padEnd(60)}  a\n${"=".repeat(60)}  ===`, "table"],
  ])(".%s: %j", (extension, text, reason) => expect(link(text, extension)).toBe(`withheld: ${reason}`));

  test("a link that defines a name for the rest of its page", () => {
    const text = S.replace("agent", "`agent <https://example.org>`_");
    expect(link(text, "rst", text)).toMatch(/^See/);
    expect(link(`«${text}»\n\nStop the agent_ first.`, "rst", text)).toBe("withheld: anchor");
  });

  test("MkDocs reads no Markdown in an element, blank lines or not", () => {
    const files = (tag) => ({ "docs/a.md": `<${tag}>\n\n${S}\n\n</div>`, "docs/b.md": S, "mkdocs.yml": "" });
    expect(linked(files("div"))).toBe("withheld: html");
    expect(linked(files("div markdown"))).toContain("See [b](b.md).");
    expect(link(`<div>\n\n${S}\n\n</div>`)).toContain(SEE);
  });
});

test("a link may go if the twin has it too", () => {
  expect(
    linked({ "a.md": S.replace("agent", "[agent](x/c.md)"), "x/b.md": S.replace("agent", "[agent](./c.md)") }),
  ).toBe("See [b](x/b.md).");
});

test.each([
  ["a template's tags around it", `{% if beta %}${S}{% endif %}`, `{% if beta %}${SEE}{% endif %}`],
  ["the rest of its last paragraph", `«${S}\n\n${T}» ${U}\n`, `${SEE}\n\n${U}\n`],
  [
    "a bold heading and an admonition",
    `- «**Details**\n\n  ${S} ${T}\n\n  :::tip\n  ${U}»\n  :::\n`,
    `- **Details**\n\n  ${SEE}\n\n  :::tip\n  ${U}\n  :::\n`,
  ],
  ["the item that it starts in", `- Log in first. «${S}\n- ${T}\n- ${U}»`, `- Log in first. ${S}\n- ${SEE}`],
  ["a lead-in at its end", `«${S} Run this:»\n\n    restart\n`, `${SEE} Run this:\n\n    restart\n`],
  [
    "the lead-in of a list that goes on",
    `«${S} Mind these:\n\n- ${T}»\n- ${U}\n`,
    `${SEE} Mind these:\n\n- ${T}\n- ${U}\n`,
  ],
  ["the numbers of later steps", `1. «${T}\n2. ${S} ${U}»\n3. Wait.\n`, `1. ${T}\n2. ${SEE}\n3. Wait.\n`],
  ["the term that an item defines", `- \`restart\`: ${S}\n`, `- \`restart\`: ${SEE}\n`],
  ["the list around it, of which it takes a whole one", `«Mind these:\n\n- ${S}\n- ${T}»\n\n${U}`, `${SEE}\n\n${U}`],
])("leaves %s", (_what, text, expected) => expect(link(text)).toBe(expected));

test.each([
  ["## The `agent` [1]", "See [The agent \\[1\\]](b.md#the-agent-1)."],
  ["## The `<select>` box", "See [The `<select>` box](b.md#the-select-box)."],
  ["## Why restart?", "See [Why restart?](b.md#why-restart)"],
  ["## Outer\n\n### {{ product }} jobs", "See [Outer](b.md#outer)."],
])("writes the title of %j", (heading, expected) => expect(link(S, "md", `${heading}\n\n${S}`)).toBe(expected));

test("names the page where ours has a section of the same title", () => {
  expect(link(`## Caveats\n\n${S}`, "md", `## Caveats\n\n${S}`)).toBe(
    "## Caveats\n\nSee [Guide: Caveats](b.md#caveats).",
  );
});

test("links within a page by the anchor alone", () => {
  expect(linked({ "a.md": `${S}\n\n## Later\n\n${S}` })).toBe(`See [Later](#later).\n\n## Later\n\n${S}`);
});
