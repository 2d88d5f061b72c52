import { expect, test } from "vitest";
import { labelledSame, S, S_REWORDED, startEditor, T } from "./editor";

const REBOOT = "Reboot the agent after you edit its settings file.";
const FILES = { "a.md": `Done 🎉. ${REBOOT} ${T}`, "guide/b.md": `# Set-up\n\n${S}`, ...labelledSame(REBOOT, S) };

function visibleText(markdown: string) {
  return markdown.replace(/<[^>]+>/g, "").replace(/&#(\d+);/g, (_all, code) => String.fromCharCode(code));
}

test("the hover gives the score, a link, both sentences shaded, and the words that differ", async () => {
  const editor = await startEditor(FILES);
  await editor.open("a.md");
  const hover = (await editor.hover("a.md", REBOOT))!;
  expect(hover).toMatch(/\*\*Paraphrase\*\* · \d+%/);
  expect(hover).toContain(`(${editor.uri("guide/b.md")}#L3,1)`);
  expect(visibleText(hover)).toContain(REBOOT);
  expect(visibleText(hover)).toContain(S);
  const strongest = "background-color:var(--vscode-sayonce-highAttentionBackground);border-radius:3px;";
  expect(hover.split("\n\n").map((line) => line.includes(strongest))).toEqual([false, true, true]);
  expect([...hover.matchAll(/<ins>(\w+)/g)].map(([, word]) => word)).toEqual(["Reboot", "Restart"]);
  expect(await editor.hover("a.md", T)).toBeUndefined();
});

test("clients without HTML get bold, and those without Markdown get plain text", async () => {
  const withMarkdown = await startEditor(FILES, { capabilities: {} });
  await withMarkdown.open("a.md");
  const hover = (await withMarkdown.hover("a.md", REBOOT))!;
  expect(hover).not.toMatch(/<|&#/);
  expect(hover.split("\n\n")[1]).toMatch(/\*\*\w+\*\*/);
  expect(hover.replaceAll("*", "")).toContain(REBOOT);

  const plain = await startEditor(FILES, {
    capabilities: { textDocument: { hover: { contentFormat: ["plaintext"] } } },
  });
  await plain.open("a.md");
  expect(await plain.hover("a.md", REBOOT)).toContain(`guide/b.md:3: ${S}`);
});

test("markup in a sentence or a file name stays text", async () => {
  const sentence = "Always write \\[this\\](command:x) and &lt;img src=y&gt; beside `<b>bold</b>` words in the page.";
  const editor = await startEditor({ "a.md": sentence, "[b](command).md": sentence });
  await editor.open("a.md");
  const hover = (await editor.hover("a.md", "Always"))!;
  expect(visibleText(hover)).toContain("[this](command:x) and <img src=y> beside <b>bold</b>");
  expect(hover).not.toMatch(/<img|<b>|\]\(command/);
});

test("a setting gives the nearest sentence where there is no finding", async () => {
  const near = "Backups are encrypted with a key that only you hold.";
  const editor = await startEditor({ "a.md": near, "b.md": `${S}\n\n${T}` });
  expect(await editor.open("a.md")).toEqual([]);
  editor.configure({ hover: { nearestSentence: true } });
  const hover = visibleText((await editor.hover("a.md", near))!);
  expect(hover).toContain("Nearest sentence");
  expect(hover).toContain(T);
});

test("the hover follows its sentence through edits that have not been analysed yet", async () => {
  const editor = await startEditor({ "a.md": S_REWORDED, "b.md": S });
  await editor.open("a.md");
  editor.edit("a.md", 0, 0, "# A heading\n\n");
  const hover = await editor.request("textDocument/hover", editor.at("a.md", "agent"));
  expect(hover.range).toEqual(editor.rangeOf("a.md", S_REWORDED));
});
