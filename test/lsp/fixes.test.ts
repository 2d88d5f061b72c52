import { describe, expect, test } from "vitest";
import { eventually, labelledSame, S, S_REWORDED, startEditor, T, U } from "./editor";

/** Applies a fix to the first of two files, at the sentence that holds `agent`. */
async function fixed(title: string, files: Record<string, string>) {
  const name = Object.keys(files)[0]!;
  const editor = await startEditor(files);
  await editor.open(name);
  const text = await editor.fix(name, "agent", title);
  return { text, kinds: (await editor.caughtUp(name)).map(({ code }) => code) };
}

test("opening the twin asks the client to show it", async () => {
  const editor = await startEditor(
    { "a.md": S, "b.md": `# Agent\n\n${S}` },
    { capabilities: { window: { showDocument: { support: true } } } },
  );
  await editor.open("a.md");
  await editor.fix("a.md", S, "Open b.md:3");
  const selection = editor.rangeOf("b.md", S);
  expect(editor.paramsOf("window/showDocument")).toEqual([{ uri: editor.uri("b.md"), selection, takeFocus: true }]);
});

describe("using the twin's wording", () => {
  const same = labelledSame(S, S_REWORDED);

  test("brings its markup, and links that work from here", async () => {
    const twin = "Restart the **[agent](../api/agent.md#stop)** after you [edit](#editing) its [settings][s] file.";
    const files = { "a.md": S_REWORDED, "guide/deep/b.md": `${twin}\n\n[s]: ./settings.md\n`, ...same };
    expect(await fixed("Use the wording", files)).toEqual({
      text: "Restart the **[agent](guide/api/agent.md#stop)** after you [edit](guide/deep/b.md#editing) its [settings](guide/deep/settings.md) file.",
      kinds: ["exact"],
    });
  });

  test("wraps with this file's line end, inside this file's quote and list", async () => {
    const ours = `> - ${S_REWORDED.replace(", ", ",\r\n>   ")}\r\n`;
    const { text } = await fixed("Use the wording", { "a.md": ours, "b.md": S.replace(" after", "\nafter"), ...same });
    expect(text).toBe(`> - ${S.replace(" after", "\r\n>   after")}\r\n`);
  });

  test("stays on one line in a table", async () => {
    const table = (cell: string) => `| Step |\n| --- |\n| ${cell} |\n`;
    const files = { "a.md": table(S_REWORDED), "b.md": S.replace(" after", "\nafter"), ...same };
    expect((await fixed("Use the wording", files)).text).toBe(table(S));
  });

  test.each([
    ["a.rst", "x/b.rst", ":doc:`agent <c>`", ":doc:`agent <x/c>`"],
    ["a.adoc", "x/b.adoc", "<<start,agent>>", "<<x/b.adoc#start,agent>>"],
    ["modules/x/pages/a.adoc", "modules/y/pages/b.adoc", "xref:c.adoc[agent]", "xref:y:c.adoc[agent]"],
  ])("moves a link into %s", async (name, twinName, link, moved) => {
    const { text } = await fixed("Use the wording", {
      [name]: S_REWORDED,
      [twinName]: S.replace("agent", link),
      ...same,
    });
    expect(text).toBe(S.replace("agent", moved));
  });

  test("leaves another format's markup behind", async () => {
    const files = { "a.rst": S_REWORDED, "b.md": S.replace("agent", "[agent](c.md)"), ...same };
    expect((await fixed("Use the wording", files)).text).toBe(S);
  });

  test("is never offered for the opposite meaning", async () => {
    const editor = await startEditor({
      "a.md": `${T.replace("thirty", "ninety")}\n\n# Agent\n\nDo not r${S.slice(1)}`,
      "b.md": `${S}\n\n# Backups\n\n${T}`,
    });
    await editor.open("a.md");
    const titles = [...(await editor.fixes("a.md", "ninety")), ...(await editor.fixes("a.md", "Do not"))];
    expect(titles.filter(({ title }) => /^(Use|Replace)/.test(title))).toEqual([]);
  });
});

describe("replacing with a link", () => {
  test.each([
    [
      "a.md",
      "my guide/b.md",
      `# Guide\n\n## The \`agent\` [1]\n\n${S}`,
      "[The agent \\[1\\]](my%20guide/b.md#the-agent-1)",
    ],
    ["x/a.md", "b.md", `# Guide\n\n${S}`, "[Guide](../b.md)"],
    ["x/a.rst", "b.rst", `Guide\n=====\n\n${S}`, ":doc:`Guide <../b>`"],
    ["a.rst", "b.rst", `.. _restarts:\n\nGuide\n=====\n\n${S}`, ":ref:`Guide <restarts>`"],
    ["a.adoc", "b.adoc", `= Guide\n\n== Restarts\n\n${S}`, "xref:b.adoc#_restarts[Restarts]"],
    ["modules/x/pages/a.adoc", "modules/y/pages/z/b.adoc", `= Guide\n\n${S}`, "xref:y:z/b.adoc[Guide]"],
  ])("%s links to %s", async (name, twinName, twin, link) => {
    const result = await fixed("Replace with a link", { [name]: `${U} ${S}`, [twinName]: twin });
    expect(result).toEqual({ text: `${U} See ${link}.`, kinds: [] });
  });

  test("takes a whole passage, and leaves the rest of its last paragraph standing", async () => {
    const files = { "a.md": `${S}\n\n${T} ${U}\n`, "b.md": `# Guide\n\n${S} ${T}` };
    expect((await fixed("Replace with a link", files)).text).toBe(`See [Guide](b.md).\n\n${U}\n`);
  });

  test("leaves a bold heading, and the edges of an admonition, where they are", async () => {
    const page = (text: string) => `- **Details**\n\n  ${text}\n\n  :::tip\n  ${U}\n  :::\n`;
    const files = { "a.md": page(`${S} ${T}`), "b.md": `# Guide\n\n${page(`${S} ${T}`)}` };
    expect((await fixed("Replace with a link", files)).text).toBe(page("See [Guide](b.md)."));
  });

  test.each([`**${U} ${S}**`, `_${S} ${U}_`, `[${S} ${U}](c.md)`])("would not cut %s in half", async (text) => {
    await expect(fixed("Replace with a link", { "a.md": text, "b.md": S })).rejects.toThrow(
      /^No "Replace.*Ignore here/,
    );
  });

  test("does not hang the link for whole items from the end of another", async () => {
    const item = `- Log in as yourself. Wait for the prompt. Check the host name. Clear the screen. ${S}`;
    const files = { "a.md": `${item}\n- ${T}\n- ${U}`, "b.md": `# Guide\n\n${S} ${T} ${U}` };
    expect((await fixed("Replace with a link", files)).text).toBe(`${item}\n- See [Guide](b.md).`);
  });

  test("links within a page by the anchor alone", async () => {
    const { text } = await fixed("Replace with a link", { "a.md": `${S}\n\n## Later\n\n${S}` });
    expect(text).toBe(`See [Later](#later).\n\n## Later\n\n${S}`);
  });
});

describe("ignoring", () => {
  test.each([
    ["a.md", `${U}\r\n\r\n${S}`, `${U}\r\n\r\n<!-- sayonce-ignore-next -->\r\n${S}`],
    ["a.md", `1. ${U}\n2. ${S}`, `1. ${U}\n2. <!-- sayonce-ignore-next -->\n   ${S}`],
    ["a.md", `> ${S}`, `> <!-- sayonce-ignore-next -->\n> ${S}`],
    ["a.md", `| Step |\n| - |\n| ${S} |`, `| Step |\n| - |\n| <!-- sayonce-ignore-next --> ${S} |`],
    ["a.mdx", `<Box>\n  ${S}\n</Box>`, `<Box>\n  {/* sayonce-ignore-next */}\n  ${S}\n</Box>`],
    ["a.rst", `- ${U}\n- ${S}`, `- ${U}\n- .. sayonce-ignore-next\n\n  ${S}`],
    ["a.adoc", `* ${U}\n* ${S}`, `* ${U}\n// sayonce-ignore-next\n* ${S}`],
  ])("here in %s: %j", async (name, before, text) => {
    expect(await fixed("Ignore here", { [name]: before, "b.md": S })).toEqual({ text, kinds: [] });
  });

  test("a passage of several items gets one pair of directives, and what follows is still checked", async () => {
    const list = `- ${S}\n- ${T}\n- ${U}`;
    const more = "\n\n# More\n\nPasswords must have at least twelve characters in them.";
    expect(await fixed("Ignore here", { "a.md": list + more, "b.md": list + more })).toEqual({
      text: `- <!-- sayonce-disable -->\n  ${list.slice(2)} <!-- sayonce-enable -->${more}`,
      kinds: ["exact"],
    });
  });

  test("a file keeps its front matter first", async () => {
    expect(await fixed("Ignore in this file", { "a.md": `---\ntitle: A\n---\n\n${S}`, "b.md": S })).toEqual({
      text: `---\ntitle: A\n---\n\n<!-- sayonce-disable-file -->\n\n${S}`,
      kinds: [],
    });
  });
});

describe("decisions take effect at once", () => {
  const files = { "a.md": `${S}\n\n# More\n\n${T}`, "b.md": `${T}\n\n# Else\n\n${S}` };

  test("keeping one repetition, then all between two files", async () => {
    const editor = await startEditor(files);
    await editor.open("a.md");
    await editor.fix("a.md", S, "Keep this repetition");
    await eventually(() => editor.flagged("a.md")).toEqual([T]);
    await editor.fix("a.md", T, "Keep all repetition between this file and b.md");
    await eventually(() => editor.flagged("a.md")).toEqual([]);
    expect(editor.read(".sayonce/kept.json")).toContain("b.md");
    expect((await editor.duplicates({ quiet: true }))[0].duplicates).toHaveLength(2);
  });

  test("not a duplicate, then is a duplicate", async () => {
    const editor = await startEditor({ "a.md": S_REWORDED, "b.md": S });
    await editor.open("a.md");
    await editor.fix("a.md", "agent", "Not a duplicate");
    await eventually(() => editor.flagged("a.md")).toEqual([]);
    await editor.fix("a.md", "agent", "Is a duplicate of b.md:1");
    await eventually(() => editor.flagged("a.md")).toEqual([S_REWORDED]);
    const row = `${S_REWORDED}\t${S}`;
    expect(editor.read(".sayonce/labels.pairs")).toBe(`a\tb\tlabel\n${row}\tnot-same\n${row}\tsame\n`);
  });

  test("a command with bad arguments is refused, and the server carries on", async () => {
    const editor = await startEditor(files);
    for (const command of ["sayonce.label", "sayonce.keep", "sayonce.keepBetween", "sayonce.openTwin"]) {
      await expect(editor.request("workspace/executeCommand", { command, arguments: [7] })).rejects.toThrow("Expected");
    }
    expect(await editor.open("a.md")).toHaveLength(2);
  });
});
