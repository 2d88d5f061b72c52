import { join } from "node:path";
import { expect, test } from "vitest";
import { addKept } from "../../server/src/io/keptStore";
import { loadModel } from "../../server/src/io/modelStore";
import { sigmoid } from "../../server/src/model/matrix";
import { leaning } from "../../server/src/rules/notion";
import { verdictOn } from "../../server/src/rules/verdict";
import { regress } from "../../server/src/train/regression";
import { adopt, tune } from "../../server/src/tuning";
import { findingsOf, folderWith, manySentences, open, T, temporaryFolder, U, V, write } from "../support/docs";
import { TEAM_PAIRS, UNSEEN_PAIR } from "./fixture";

test("the regression finds the share of each group, and a strong prior keeps the odds as they were", () => {
  const inputsAt = (x) => new Map(Object.entries({ "bias:": 1, x }));
  const examples = [10, 12].flatMap((x) =>
    [0, 1].map((target) => ({ inputs: inputsAt(x), offset: 2, target, weight: (x === 12) === !!target ? 800 : 200 })),
  );
  const chanceAt = (x, deviation) => {
    const lean = regress(examples, (name) => ({ deviation, isDense: name === "x" }));
    return sigmoid(2 + leaning(lean, inputsAt(x)));
  };
  expect(chanceAt(10, 3)).toBeCloseTo(0.2, 2);
  expect(chanceAt(12, 3)).toBeCloseTo(0.8, 2);
  expect(chanceAt(10, 1e-4)).toBeCloseTo(sigmoid(2), 2);
});

test("a team that minds repetition only across files teaches the ranker so", async () => {
  const [root, sentences] = [temporaryFolder(), manySentences(88)];
  const pairs = Array.from({ length: 44 }, (_, at) => {
    const [a, b, isAcross] = [sentences[2 * at], sentences[2 * at + 1], (at >> 1) % 2 === 0];
    write(root, `${at}.md`, `# Set-up\n\n${a}\n${isAcross ? "" : `\n# Running\n\n${b}\n`}`);
    if (isAcross) write(root, `${at}-more.md`, `# Running\n\n${b}\n`);
    return { a, b, label: isAcross ? "same" : "not-same" };
  });
  const workspace = await open(root);
  const unlabelled = async () => (await findingsOf(workspace)).filter((one) => /^paraphrase 4[0-3]\b/.test(one)).sort();
  const across = ["paraphrase 40-more.md:3 40.md:3", "paraphrase 41-more.md:3 41.md:3"];
  expect(await unlabelled()).not.toEqual(across);

  workspace.changedOnDisk([await adopt(root, (await tune(pairs.slice(0, 40), { root })).files)]);
  const phases = new Set();
  await workspace.analyse({ onProgress: ({ phase }) => phases.add(phase) });
  expect(await unlabelled()).toEqual(across);
  expect(phases).not.toContain("judging");
  const nearMiss = [
    "The router compresses every image after a crash.",
    "After a crash, the compiler deletes every image.",
  ];
  expect(verdictOn(workspace.model, nearMiss).label).not.toBe("same");
});

test("kept and ignored repetitions count against others like them", async () => {
  const notice = (thing) => `Support for the ${thing} ends when the next long-term release comes out.`;
  const [kept, ignored, similar] = ["archive format", "mail gateway", "report builder"].map(notice);
  const root = folderWith(
    [kept, ignored, similar, T, U, V]
      .map(
        (text, at) =>
          `--- ${at}a.md\n${text}\n--- ${at}b.md\n${at === 1 ? "<!-- sayonce-ignore-next -->\n" : ""}${text}\n`,
      )
      .join(""),
  );
  await addKept(root, { repetitions: [[kept]] });
  const workspace = await open(root);
  const worth = async () => (await workspace.analyse()).findingsIn(join(root, "2a.md"))[0].worth;
  const before = await worth();
  const { files, report } = await tune(TEAM_PAIRS, { root });
  expect(report.dismissed).toBe(2);
  workspace.changedOnDisk([await adopt(root, files)]);
  expect(await worth()).toBeLessThan(before - 0.05);
});

test("the judge's output layer is trained, and applies only to the judge that it came from", async () => {
  const root = folderWith(`--- a.md\n${UNSEEN_PAIR[0]}\n--- b.md\n${UNSEEN_PAIR[1]}\n`);
  const { files } = await tune(TEAM_PAIRS, { root });
  const manifest = JSON.parse(files.manifest);
  const units = Object.keys(manifest.notion.verdict).filter((name) => name.startsWith("judge:"));
  expect(units.length).toBeGreaterThan(5);
  const modelWith = (changes) => {
    const folder = temporaryFolder();
    write(folder, "model.json", JSON.stringify({ ...manifest, ...changes }));
    return loadModel(folder);
  };
  const notion = { ...manifest.notion, verdict: Object.fromEntries(units.map((name) => [name, 1])) };
  const sameBy = async (changes) => verdictOn(await modelWith(changes), UNSEEN_PAIR).probabilities.same;
  expect(await sameBy({ notion })).toBeGreaterThan(0.99);
  expect(await sameBy({ notion, base: { ...manifest.base, model: "older" } })).toBeLessThan(0.5);

  // The findings read the hidden layer from the index, and `compare` from the judge.
  await adopt(root, files);
  const [finding] = (await (await open(root)).analyse()).findings;
  expect(finding.score).toBeCloseTo(await sameBy({}), 6);
});

test("a tuned model whose weights are not numbers is refused", async () => {
  const root = temporaryFolder();
  const { manifest } = (await tune(TEAM_PAIRS, { root })).files;
  write(root, "model.json", manifest.replace(/"bias:": [^,]+/, '"bias:": "much"'));
  await expect(loadModel(root)).rejects.toThrow('no valid "notion.verdict.bias:"');
});
