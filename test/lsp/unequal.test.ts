// Copies of which one says more, or says it in more sentences.
import { describe, expect, test } from "vitest";
import { U, V } from "../support/docs";
import { CODE_ACTION, eventually, startEditor, T } from "./editor";

const MORE = "Backups are encrypted with your own key, kept for thirty days and then removed.";
const SAYS_MORE = "One copy says something that the other does not.";
const capabilities = {
  textDocument: { codeAction: { ...CODE_ACTION, disabledSupport: true }, hover: { contentFormat: ["plaintext"] } },
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
};
const [A, B] = ["docs/backups.md", "docs/security.md"];

async function start(a, b) {
  const settings = { "mkdocs.yml": "site_name: A", ".sayonce.json": '{ "sensitivity": "high" }' };
  const editor = await startEditor(
    { [A]: `# Backups\n\n${a}`, [B]: `# Security\n\n${b}`, ...settings },
    { capabilities },
  );
  await editor.open(A);
  await editor.open(B);
  const kinds = () => editor.diagnostics(A).map(({ code }) => code);
  const replacing = async (name) =>
    (await editor.fixes(name, "Backups are")).filter(({ title }) => /^(Use|Replace|Extract|Make)/.test(title));
  return { editor, kinds, replacing };
}

test("no fix replaces either side of an overlap, not even after an edit to what they share", async () => {
  const { editor, kinds, replacing } = await start(T, MORE);
  expect(kinds()).toEqual(["overlap"]);
  expect([await replacing(A), await replacing(B)]).toEqual([[], []]);
  editor.replace(A, "thirty", "ninety");
  await eventually(kinds).toEqual(["stale"]);
  expect([await replacing(A), await replacing(B)]).toEqual([[], []]);
});

test("a partial passage says why it gets no fix, until the writer overrules the model", async () => {
  const { editor, replacing } = await start(`${U} ${T} ${V}`, `${U} ${MORE} ${V}`);
  const reasons = async (name) => (await replacing(name)).map(({ disabled }) => disabled?.reason);
  for (const name of [A, B]) expect(await reasons(name)).toEqual([SAYS_MORE, SAYS_MORE, SAYS_MORE]);
  expect(await editor.hover(A, T)).toContain("one copy of the passage says more");
  await editor.fix(A, T, "Is a duplicate, and neither says more");
  await eventually(() => reasons(A)).toEqual([undefined, undefined, undefined]);
});

describe("a sentence that its twin splits in two", () => {
  const WHOLE = "Backups are encrypted with your own key, and they are removed after thirty days.";
  const HALVES = "Backups are encrypted with your own key. They are removed after thirty days.";

  test("is shown and reworded whole", async () => {
    const { editor } = await start(WHOLE, HALVES);
    for (const [name, place] of [
      [A, "there"],
      [B, "here"],
    ]) {
      const hover = await editor.hover(name, "removed");
      for (const text of [WHOLE, HALVES, `in two sentences ${place}`]) expect(hover).toContain(text);
    }
    expect(await editor.fix(B, "removed", "Use the wording")).toBe(`# Security\n\n${WHOLE}`);
  });

  test("is never labelled the same as one half", async () => {
    const { editor, kinds } = await start(WHOLE, HALVES);
    await editor.fix(A, "removed", "Is a duplicate");
    expect(editor.read(".sayonce/labels.pairs")).toBe(`a\tb\tlabel\n${WHOLE}\t${HALVES}\tsame\n`);
    await eventually(() => editor.hover(A, "removed")).toContain("100% · in two sentences");
    await editor.fix(B, "removed", "Not a duplicate");
    await eventually(kinds).toEqual([]);
  });
});
