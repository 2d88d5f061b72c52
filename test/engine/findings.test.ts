import { describe, expect, test } from "vitest";
import { check, findingsOf, folderWith, open, S, S_REWORDED, T, U, V, W } from "../support/docs";

const twoFiles = (a, b, configuration = {}) =>
  `--- a.md\n${a}\n--- b.md\n${b}\n--- .sayonce.json\n${JSON.stringify(configuration)}`;

describe("sentences", () => {
  test("a copy is exact despite markup, wrapping and letter case", async () => {
    const copy = "RESTART the **agent** after you\nedit its [settings file](x.md).";
    expect(await check(twoFiles(`${U}\n\n${S}`, copy))).toEqual(["exact a.md:3 b.md:1-2"]);
  });

  test("a rewording is a paraphrase, and the commoner wording is the original", async () => {
    const workspace = await open(folderWith(`--- a.md\n${S_REWORDED}\n--- b.md\n${S}\n--- c.md\n${S}`));
    const [finding, ...rest] = (await workspace.analyse()).findings;
    expect(rest).toEqual([]);
    expect(finding).toMatchObject({ kind: "paraphrase", quiet: false });
    expect(finding.score).toBeGreaterThanOrEqual(workspace.model.thresholds.same.normal);
    expect(finding.occurrences.map(({ role, text }) => [role, text])).toEqual([
      ["original", S],
      ["copy", S_REWORDED],
      ["copy", S],
    ]);
  });

  test("unrelated sentences are left alone", async () => {
    expect(await check(twoFiles(`${S} ${T}`, `${U} ${V}`))).toEqual([]);
  });

  test("a plain repeat within one page is reported", async () => {
    expect(await check(`--- a.md\n${S}\n\n${U}\n\n${S}`)).toEqual(["exact a.md:1 a.md:5"]);
  });

  test("a range is the sentence's own, in UTF-16, and not that of the same text in code", async () => {
    const workspace = await open(folderWith(twoFiles(`\`\`\`\n${S}\n\`\`\`\n\nDone 🎉. ${S}`, S)));
    const [{ occurrences }] = (await workspace.analyse()).findings;
    expect(occurrences).toHaveLength(2);
    expect(occurrences[0]).toMatchObject({
      text: S,
      range: { start: { line: 4, character: 9 }, end: { line: 4, character: 60 } },
    });
  });

  test("an id survives a move and a rename, and differs with the content", async () => {
    const idOf = async (fixture) => (await (await open(folderWith(fixture))).analyse()).findings[0].id;
    const id = await idOf(twoFiles(S, S));
    expect(await idOf(`--- x.md\n# Title\n\n${S}\n--- y/z.md\n${S}`)).toBe(id);
    expect(await idOf(twoFiles(T, T))).not.toBe(id);
  });
});

describe("opposite meanings are never paraphrases, even at the lowest threshold", () => {
  const exit = "Call `_exit` to end the process without any clean-up.";
  test.each([
    [T, T.replace("thirty", "ninety")],
    [T, "Backups are removed after they have been kept for 90 days."],
    [S, "Do not restart the agent after you edit its settings file."],
    [exit, exit.replace("_exit", "_Exit")],
  ])("%s / %s", async (a, b) => {
    const found = await check(twoFiles(a, b, { threshold: 0.001 }));
    expect(found.filter((line) => !line.startsWith("conflict"))).toEqual([]);
  });

  test("one rule with two numbers in digits is a conflict and nothing else", async () => {
    const fixture = twoFiles(T.replace("thirty", "30"), T.replace("thirty", "90"), { threshold: 0.001 });
    expect(await check(fixture)).toEqual(["conflict a.md:1 b.md:1"]);
  });

  test("of sentences that differ in one number, a rewording finds the one that agrees", async () => {
    const rows = [20, 30, 40].map((days) => `Backups are removed after ${days} days in the archive.`);
    const fixture = twoFiles(rows.join("\n\n"), "After 30 days in the archive, backups are removed.", {
      threshold: 0.001,
    });
    expect(await check(fixture)).toEqual(["paraphrase a.md:3 b.md:1"]);
  });
});

describe("passages", () => {
  test("neighbours merge, with a rewording among them", async () => {
    expect(await check(twoFiles(`${T}\n${S}\n\n${U}\n${V}`, `${W}\n${T}\n${S_REWORDED}\n${U}`))).toEqual([
      "paraphrase a.md:1-4 b.md:2-4",
    ]);
  });

  test("a heading ends a passage", async () => {
    const findings = await check(twoFiles(`${S}\n\n# Next\n\n${T}`, `${S}\n${T}`));
    expect(findings.sort()).toEqual(["exact a.md:1 b.md:1", "exact a.md:5 b.md:2"]);
  });

  test("a sentence of a passage is reported again only if it also stands elsewhere", async () => {
    expect(await check(`--- a.md\n${S}\n${T}\n--- b.md\n${S}\n${T}\n--- c.md\n${T}`)).toEqual([
      "exact a.md:1-2 b.md:1-2",
      "exact a.md:2 b.md:2 c.md:1",
    ]);
  });

  test("a passage said twice in a row does not overlap itself", async () => {
    expect(await check(`--- a.md\n${S}\n${T}\n${S}\n${T}`)).toEqual(["exact a.md:1-2 a.md:3-4"]);
  });

  test("a short sentence joins a passage, but makes no finding of its own", async () => {
    expect(await check(twoFiles("Try it.", "Try it."))).toEqual([]);
    expect(await check(twoFiles(`${S}\nTry it.\n${T}`, `${S}\nTry it.\n${T}`))).toEqual(["exact a.md:1-3 b.md:1-3"]);
    expect(await check(`--- a.md\n${S}\nTry it.\n--- b.md\n${S}\nTry it.\n--- c.md\n${S}`)).toEqual([
      "exact a.md:1 b.md:1 c.md:1",
    ]);
  });

  test("a long list of short items is a passage", async () => {
    const things = ["keys", "logs", "fonts", "images", "tables", "scripts", "themes", "plugins"];
    const list = things.map((thing) => `- Copy the ${thing}`).join("\n");
    const findings = await check(twoFiles(list, list, { minimumWords: 6 }));
    expect(findings).toEqual(["exact a.md:1-8 b.md:1-8"]);
  });

  test("passages across files rank first, by the files that share most, then come sentences", async () => {
    const [x, y] = [
      "Fonts are embedded in the exported document.",
      "Every invoice is numbered by the billing service.",
    ];
    const z = "Thumbnails are generated when a photo is first viewed.";
    expect(
      await check(`
        --- a.md
        ${z}\n\n# One\n\n${x}\n${y}
        --- b.md
        ${x}\n${y}\n\n# Two\n\n${z}
        --- c.md
        ${S}\n${T}\n\n# Three\n\n${U}\n${V}\n${W}
        --- d.md
        ${U}\n${V}\n${W}\n\n# Four\n\n${S}\n${T}`),
    ).toEqual(["exact c.md:6-8 d.md:1-3", "exact c.md:1-2 d.md:7-8", "exact a.md:5-6 b.md:1-2", "exact a.md:1 b.md:6"]);
  });
});

describe("quiet findings", () => {
  test("a stock phrase is quiet and ranks last", async () => {
    const stock = "For more information, see the following examples:";
    expect(await check(twoFiles(`${stock}\n\n# Next\n\n${T}`, `${T}\n\n# Next\n\n${stock}`))).toEqual([
      "exact a.md:5 b.md:1",
      "quiet exact a.md:1 b.md:5",
    ]);
  });

  test("text that comes once in each tab is quiet", async () => {
    const root = folderWith("");
    const workspace = await open(root);
    workspace.setBuffer("tabs", `=== "Linux"\n\n    ${S}\n\n=== "Windows"\n\n    ${S}\n`, "markdown");
    expect(await findingsOf(workspace)).toEqual(["quiet exact tabs:3 tabs:7"]);
  });

  test("50,000 copies of a sentence make one finding", async () => {
    const { findings } = await (await open(folderWith(`--- a.md\n${`${S}\n\n`.repeat(50_000)}`))).analyse();
    expect(findings.map(({ occurrences }) => occurrences.length)).toEqual([50_000]);
  });
});

test("20,000 sentences that differ in one number are encoded as one", async () => {
  const rows = Array.from({ length: 20_000 }, (_, port) => `The worker listens on port ${port} of the host.`);
  const workspace = await open(folderWith(`--- a.md\n${rows.join("\n\n")}`));
  const encoded = [];
  const onProgress = ({ phase, total }) => phase === "encoding" && encoded.push(total);
  expect(await workspace.analyse({ onProgress })).toMatchObject({ findings: [], stats: { sentences: 20_000 } });
  expect(encoded).toEqual([1]);
});

describe("configuration", () => {
  test.each([
    { minimumWords: 12 },
    { ignorePhrases: ["settings file"] },
    { exclude: ["b.md"] },
    { severity: { exact: "off" } },
  ])("%j silences a copy", async (configuration) => expect(await check(twoFiles(S, S, configuration))).toEqual([]));

  test("a threshold overrides the sensitivity", async () => {
    expect(await check(twoFiles(S, S_REWORDED, { sensitivity: "high", threshold: 1 }))).toEqual([]);
  });

  test("with paraphrases off, the verbatim copies of a reworded sentence are still reported", async () => {
    const fixture = `--- c.md\n${S_REWORDED}\n${twoFiles(S, S, { severity: { paraphrase: "off" } })}`;
    expect(await check(fixture)).toEqual(["exact a.md:1 b.md:1"]);
  });

  test("separate folders are compared with themselves and with the rest, but not with each other", async () => {
    const findings = await check(`
      --- .sayonce.json
      { "separate": ["v*"] }
      --- v1/a.md
      ${S}\n${T}\n${U}
      --- v2/a.md
      ${S}\n${T}\n${U}
      --- v2/b.md
      ${T}
      --- readme.md
      ${U}`);
    expect(findings.sort()).toEqual([
      "exact readme.md:1 v1/a.md:3",
      "exact readme.md:1 v2/a.md:3",
      "exact v2/a.md:2 v2/b.md:1",
    ]);
  });
});
