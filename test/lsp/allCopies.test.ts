import { expect, test } from "vitest";
import { CODE_ACTION, eventually, labelledSame, S, S_REWORDED, startEditor, T } from "./editor";

const COPIES = {
  "docs/a.md": `## Restarts\n\n${S}`,
  "docs/b.md": S,
  "docs/c.md": S_REWORDED,
  ...labelledSame(S, S_REWORDED),
};
const SITE = { ...COPIES, "mkdocs.yml": "site_name: A" };

/** Opens the first copy. `applied` gets each edit that the server asks for. */
async function start(files, options?) {
  const editor = await startEditor(files, options);
  const applied = [];
  editor.connection.onRequest("workspace/applyEdit", ({ edit }) => (applied.push(edit), { applied: true }));
  await editor.open("docs/a.md");
  return { editor, applied };
}

/** What the preview lists, with `[x]` where it is ticked. */
function previewOf({ documentChanges, changeAnnotations }) {
  return documentChanges.flatMap(({ textDocument, edits = [] }) =>
    edits.map(({ annotationId, newText }) => {
      const tick = changeAnnotations[annotationId].needsConfirmation ? "[ ]" : "[x]";
      return `${tick} ${textDocument.uri.split("/").at(-1)} ${newText.trim()}`;
    }),
  );
}

test("an extraction ticks the verbatim copies, and names the setting that the site needs", async () => {
  const { editor, applied } = await start(SITE);
  const { command } = (await editor.fixes("docs/a.md", "agent")).find(({ title }) => title.startsWith("Extract"));
  const [params] = command.arguments;
  expect(await editor.request("sayonce/include", params)).toMatchObject({
    path: "includes/restart-agent-after-edit.md",
  });
  const mend = (name) =>
    editor.request("workspace/executeCommand", { command: "sayonce.mendCopies", arguments: [{ ...params, name }] });
  await expect(mend("../x")).rejects.toThrow("Expected");
  await mend("x");
  const snippet = '--8<-- "includes/x.md"';
  expect(previewOf(applied[0]).sort()).toEqual([
    `[ ] c.md ${snippet}`,
    `[x] a.md ${snippet}`,
    `[x] b.md ${snippet}`,
    `[x] x.md ${S}`,
  ]);
  expect(applied[0].documentChanges[0]).toMatchObject({ kind: "create", uri: editor.uri("includes/x.md") });
  await eventually(() => editor.paramsOf("window/showMessage")[0]?.message).toContain("pymdownx.snippets");
});

test("an editor with no preview is asked, and its reworded copies are a choice of their own", async () => {
  const workspace = { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } };
  const { editor, applied } = await start(SITE, {
    capabilities: { textDocument: { codeAction: CODE_ACTION }, workspace },
  });
  const questions = [];
  editor.connection.onRequest(
    "window/showMessageRequest",
    ({ message }) => (questions.push(message), { title: "Apply" }),
  );
  await editor.fix("docs/a.md", "agent", "Extract to an include");
  await editor.fix("docs/a.md", "agent", "Extract to an include, reworded");
  expect(questions.map((question) => question.match(/docs\/\w/g).length)).toEqual([2, 3]);
  expect(applied.map(({ documentChanges }) => documentChanges.length)).toEqual([4, 5]);
});

test("one copy stays, and the others link to it or take its words", async () => {
  const { editor, applied } = await start(COPIES);
  await editor.fix("docs/a.md", "agent", "Keep this copy, and link the 2 other copies to it");
  await editor.fix("docs/a.md", "agent", "Use this wording in 1 other place");
  const link = "See [Restarts](a.md#restarts).";
  expect(previewOf(applied[0])).toEqual([`[x] b.md ${link}`, `[x] c.md ${link}`]);
  expect(previewOf(applied[1])).toEqual([`[x] c.md ${S.slice(0, -1)}`]);
  editor.writeAndAnnounce({ "docs/c.md": S });
  await eventually(() => editor.flagged("docs/a.md")).toEqual([]);
});

test("with no includes, three files are kept in step at once", async () => {
  const { editor } = await start({ "docs/a.md": T, "docs/b.md": T, "docs/c.md": T });
  const titles = (await editor.fixes("docs/a.md", T)).map(({ title }) => title);
  expect(titles).toContain("Keep this repetition in step: warn when one copy changes");
  await editor.fix("docs/a.md", T, "Keep all repetition between these 3 files");
  await eventually(() => editor.flagged("docs/a.md")).toEqual([]);
  editor.replace("docs/a.md", "thirty", "ninety");
  await eventually(() => editor.diagnostics("docs/a.md")[0]?.code).toBe("stale");
  expect(await editor.hover("docs/a.md", "ninety")).toMatch(/^\*\*Changed only here/);
});
