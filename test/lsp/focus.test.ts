import { expect, test } from "vitest";
import { eventually, S, S_REWORDED, startEditor, T } from "./editor";

test("in a large workspace an open file has its marks, which then stay, and edits are followed", async () => {
  const many = Array.from({ length: 5100 }, (_, index) => `Step ${index}.`).join("\n\n");
  const editor = await startEditor({
    "a.md": `${S_REWORDED}\n`,
    "b.md": `${S}\n`,
    "c.md": `${T}\n\n# Again\n\n${T}\n`,
    "steps.md": many,
  });
  await editor.open("a.md");
  await eventually(() => editor.flagged("a.md")).toEqual([S_REWORDED]);
  await eventually(() => editor.status).toMatchObject({ ready: true, findings: 2 });
  expect(editor.flagged("a.md")).toEqual([S_REWORDED]);

  editor.replace("a.md", S_REWORDED, "");
  await eventually(() => editor.status.findings).toBe(1);
  await eventually(() => editor.flagged("a.md")).toEqual([]);
});
