// Findings depend on content alone: not on the edits, aborted runs, saves or focus that came before.
import fc from "fast-check";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { documentOf } from "../../server/src/index/document";
import { folderWith, manySentences, open, S, S_REWORDED, T, temporaryFolder, U, V, W, write } from "../support/docs";

const RUNS = Number(process.env.SAYONCE_PROPERTY_RUNS ?? 5);
const limit = (size) => `Uploads to the gallery are limited to ${size} MB for each file.`;
const SENTENCES = [
  ...[S, S.toLowerCase(), S_REWORDED, S.replace("Restart", "Do not restart"), T, T.replace("thirty", "ninety")],
  ...[
    U,
    V,
    W,
    limit(10),
    limit(25),
    "`max_age` defaults to 5.",
    "`max_age` defaults to 9.",
    "Try it.",
    "Then restart the agent.",
    "Restart the agent then.",
  ],
  ...[
    "Restart the agent once you have edited its settings file.",
    "You must restart the agent after editing the settings file.",
  ],
  ...[10, 20].flatMap((days) => [
    `Backups are removed after ${days} days in the archive.`,
    `After ${days} days in the archive, backups are removed.`,
  ]),
];
const MARKUP = ["# Notes", "## Options", "## `save()`", "## `load()`", "```\ncode\n```", "", "<!-- @generated -->"];
const NAMES = ["a.md", "b.md", "c.md", "d.md", "v1/c.md", "v2/c.md"];
const CONFIGURATIONS = [
  {},
  {},
  { minimumWords: 10 },
  { separate: ["v*"] },
  { threshold: 0.05 },
  { ignorePhrases: ["random salt"] },
];

const sentence = fc.constantFrom(...SENTENCES);
const line = fc.oneof(
  sentence,
  sentence,
  sentence.map((text) => `- ${text}`),
  fc.constantFrom(...MARKUP),
);
const splice = fc.tuple(fc.nat(9), fc.nat(1), fc.array(line, { maxLength: 2 }));
/** The pages start as near copies of one text. */
const pages = fc
  .tuple(
    fc.array(line, { minLength: 7, maxLength: 10 }),
    fc.array(fc.array(splice, { maxLength: 2 }), { minLength: 6, maxLength: 6 }),
  )
  .map(
    ([common, edits]) => new Map(NAMES.map((name, at) => [name, edits[at].reduce(spliced, ["## Options", ...common])])),
  );

function spliced(lines, [at, removed, added]) {
  return lines.toSpliced(at, removed, ...added);
}

function withOtherFact(line) {
  return line.replace("thirty", "ninety").replace("10 days", "20 days").replace("are hashed", "are not hashed");
}

const step = fc.record({
  action: fc.constantFrom(
    "type",
    "type",
    "type",
    "save",
    "save",
    "close",
    "delete",
    "configure",
    "refer",
    "refer",
    "label",
    "reopen",
  ),
  name: fc.constantFrom(...NAMES),
  splice,
  pair: fc.tuple(sentence, sentence, fc.constantFrom("same", "not-same")),
  configuration: fc.constantFrom(...CONFIGURATIONS),
  then: fc.constantFrom(
    "wait",
    "compare",
    "compare",
    "compare",
    "focus",
    "reading",
    "encoding",
    "searching",
    "judging",
  ),
});

test(
  "after any edits, aborted runs and reopenings, the findings equal a fresh run's, and a file's do with it in focus",
  async () => {
    const kinds = new Set();
    const property = fc.asyncProperty(
      pages,
      fc.array(step, { minLength: 8, maxLength: 14 }),
      async (initial, steps) => {
        const [root, cacheDirectory, texts] = [folderWith(""), temporaryFolder(), new Map(initial)];
        const [buffers, references] = [new Map(), new Map()];
        const opened = async (options) => {
          const workspace = await open(root, options);
          for (const [file, source] of buffers) workspace.setBuffer(file, source);
          for (const [file, source] of references) workspace.setReference(file, source);
          return workspace;
        };
        for (const [name, lines] of texts) write(root, name, lines.join("\n"));
        let live = await opened({ cacheDirectory });
        await live.analyse();

        for (const { action, name, splice, pair, configuration, then } of steps) {
          const [file, before] = [join(root, name), texts.get(name).join("\n")];
          const lines = action === "refer" ? texts.get(name).map(withOtherFact) : texts.get(name);
          const source = texts.set(name, spliced(lines, splice)).get(name).join("\n");
          if (action === "refer") live.setReference(file, references.set(file, before).get(file));
          if (action === "type" || action === "refer") live.setBuffer(file, buffers.set(file, source).get(file));
          if (action === "close" && buffers.delete(file)) live.closeBuffer(file);
          if (action === "save") live.changedOnDisk([write(root, name, source)]);
          if (action === "configure") live.changedOnDisk([write(root, ".sayonce.json", JSON.stringify(configuration))]);
          if (action === "label") await live.label([{ a: pair[0], b: pair[1], label: pair[2] }]);
          if (action === "delete") {
            rmSync(file, { force: true });
            live.changedOnDisk([file]);
          }
          if (action === "reopen") {
            await live.dispose();
            write(root, name, source);
            live = await opened({ cacheDirectory });
          }

          if (then === "compare" || then === "focus") {
            const fresh = await opened();
            const focused = await fresh.analyse({ focus: [file] });
            const changes = { focus: [file], otherVersions: new Map([[file, documentOf(file, before, "markdown")]]) };
            const changed = await fresh.analyse(changes);
            const expected = await fresh.analyse();
            expect(changed.findings).toEqual((await fresh.analyse(changes)).findings);
            const inFile = (analysis, own = file) =>
              analysis.findingsIn(own).toSorted((a, b) => a.id.localeCompare(b.id));
            expect(inFile(focused)).toEqual(inFile(expected));
            for (const own of NAMES.map((one) => join(root, one)))
              expect(inFile(await fresh.analyse({ focus: [own] }), own)).toEqual(inFile(expected, own));
            if (then === "focus") expect(inFile(await live.analyse({ focus: [file] }))).toEqual(inFile(expected));
            else {
              const { findings, stats } = await live.analyse();
              expect({ findings, stats }).toEqual({ findings: expected.findings, stats: expected.stats });
            }
            for (const { kind } of expected.findings) kinds.add(kind);
            await fresh.dispose();
          } else if (then !== "wait") {
            const abort = new AbortController();
            await live
              .analyse({ signal: abort.signal, onProgress: ({ phase }) => phase === then && abort.abort() })
              .catch((error) => expect(error.name).toBe("AbortError"));
          }
        }
        await live.dispose();
      },
    );
    await fc.assert(property, { seed: 7, numRuns: RUNS, endOnFailure: true });
    expect([...kinds]).toEqual(expect.arrayContaining(["exact", "paraphrase", "drift", "stale"]));
  },
  30_000 * RUNS,
);

test("with one file in focus, few of the pairs are judged", async () => {
  const workspace = await open(
    folderWith(`--- a.md\n${T}\n--- b.md\n${T}\n--- c.md\n${manySentences(40).join("\n\n")}`),
  );
  const { findings } = await workspace.analyse({ focus: ["a.md"] });
  expect(findings.map(({ kind }) => kind)).toEqual(["exact"]);
  expect([...workspace.candidates()]).toEqual([]);
  await workspace.analyse();
  expect([...workspace.candidates()].length).toBeGreaterThan(10);
});

test("beside another version of a file, only what differs is judged and reported", async () => {
  const old = `${manySentences(40).join("\n\n")}\n\n${U}\n\n# More\n`;
  const workspace = await open(folderWith(`--- a.md\n${old}\n${T}\n--- b.md\n${T}\n\n# Also\n\n${U}`));
  const file = join(workspace.root, "a.md");
  const otherVersions = new Map([[file, documentOf(file, old, "markdown")]]);
  const { findings } = await workspace.analyse({ focus: [file], otherVersions });
  expect(findings.map(({ occurrences }) => occurrences[0].text)).toEqual([T]);
  expect([...workspace.candidates()]).toEqual([]);
});

test("an analysis keeps showing the text that it read", async () => {
  const workspace = await open(folderWith(`--- a.md\n${T}\n--- b.md\n${T}`));
  const analysis = await workspace.analyse();
  workspace.changedOnDisk([write(workspace.root, "a.md", U), write(workspace.root, "b.md", V)]);
  await workspace.analyse();
  expect(JSON.parse(JSON.stringify(analysis.findings))).toMatchObject([{ occurrences: [{ text: T }, { text: T }] }]);
});
