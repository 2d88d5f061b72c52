import { expect, test } from "vitest";
import { eventually, S, S_REWORDED, startEditor, T } from "./editor";

test("in a large workspace an edit has its diagnostics and hover before the whole analysis, which then follows", async () => {
  const many = Array.from({ length: 2100 }, (_, index) => `Step ${index}.`).join("\n\n");
  const editor = await startEditor({ "a.md": `${T}\n`, "b.md": `${S}\n`, "steps.md": many });
  await editor.open("a.md");
  editor.edit("a.md", 0, 0, `${S_REWORDED}\n\n`);
  await eventually(() => editor.flagged("a.md")).toEqual([S_REWORDED]);

  // A whole analysis sends its status with its diagnostics, and so before any later answer. A slow machine tries again.
  let revision;
  await eventually(async () => {
    ({ revision } = editor.status);
    editor.edit("a.md", 0, 0, "\n");
    await editor.caughtUp("a.md");
    expect(await editor.hover("a.md", S_REWORDED)).toContain("/b.md#L1,1)");
    return editor.status.revision - revision;
  }).toBe(0);
  await eventually(() => editor.status.revision).toBeGreaterThan(revision);
  expect(editor.status.findings).toBe(1);

  editor.replace("a.md", S_REWORDED, "");
  await eventually(() => editor.status.findings).toBe(0);
  await eventually(() => editor.flagged("a.md")).toEqual([]);
});
