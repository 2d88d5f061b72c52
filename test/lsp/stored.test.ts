import { expect, test } from "vitest";
import { eventually, S, startEditor, T } from "./editor";

const KEPT = ".sayonce/kept.json";
const LABELS = ".sayonce/labels.pairs";

test("two servers that store choices at once lose none", async () => {
  const first = await startEditor({ "a.md": S });
  const editors = [first, await startEditor({}, { root: first.root })];
  await Promise.all(editors.map((editor) => editor.ready()));
  const calls = editors.flatMap((editor, at) =>
    Array.from({ length: 8 }, (_, index) => [
      editor.request("workspace/executeCommand", {
        command: "sayonce.label",
        arguments: [{ label: "same", pairs: [{ a: `Server ${at}`, b: `Pair ${index}` }] }],
      }),
      editor.request("workspace/executeCommand", {
        command: "sayonce.keepBetween",
        arguments: [editor.uri("a.md"), editor.uri(`${at}-${index}.md`)],
      }),
    ]),
  );
  await Promise.all(calls.flat());
  expect(first.read(LABELS).match(/^Server/gm)).toHaveLength(16);
  expect(JSON.parse(first.read(KEPT)).files).toHaveLength(16);
});

const FAULTY = {
  "a.md": `${S}\n\n# More\n\n${T}`,
  "b.md": S,
  "c.md": T,
  ".sayonce.json": '{ "exclude": ["c.md"],\n"sensitivty": "low" }',
  [KEPT]: `{ "version": 1, "repetitions": [\n<<<<<<< HEAD\n["${S}"]\n=======\n>>>>>>> other\n] }`,
  [LABELS]: "a\tb\tlabel\nx\ty\t2\n",
};

test("the status names each faulty file until it is mended, and what is sound in it holds from the start", async () => {
  const editor = await startEditor(FAULTY);
  await editor.ready();
  expect(editor.status).toMatchObject({
    findings: 0,
    problems: [
      /^\.sayonce\.json:2: Unknown key/,
      /^\.sayonce.labels\.pairs:2: /,
      /^\.sayonce.kept\.json:2: .*conflict/,
    ].map((pattern) => expect.stringMatching(pattern)),
    faultyFiles: [".sayonce.json", LABELS, KEPT].map((name) => ({ uri: editor.uri(name), line: 2 })),
  });
  await eventually(() => editor.diagnostics(KEPT)).toMatchObject([
    { range: { start: { line: 1 } }, message: expect.stringMatching(/^Resolve this merge conflict/) },
  ]);
  editor.writeAndAnnounce({ ".sayonce.json": "{}", [KEPT]: "", [LABELS]: "" });
  await eventually(() => editor.status).toMatchObject({ findings: 2, problems: [] });
  await eventually(() => editor.diagnostics(KEPT)).toEqual([]);
});

test("an editor with no status item gets one message for each faulty file", async () => {
  const editor = await startEditor(FAULTY, { capabilities: {} });
  await editor.open("a.md");
  await editor.open("b.md");
  await eventually(() => editor.paramsOf("window/showMessage")).toHaveLength(3);
});
