import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, folderWith, manySentences, open, S, S_REWORDED, T, U, V, W } from "../support/docs";

const NINETY = T.replace("thirty", "ninety");
const list = (...items) => items.map((item) => `- ${item}`).join("\n");
const twoFiles = (a, b) => `--- a.md\n${a}\n--- b.md\n${b}\n`;
const drifts = async (fixture) => (await check(fixture)).filter((line) => line.startsWith("drift"));

/** Each copy's spot, with the words that differ in brackets. */
async function spots(fixture) {
  const { findings } = await (await open(folderWith(fixture))).analyse();
  expect(findings[0].kind).toBe("drift");
  const marked = ({ wording, differences }) =>
    differences.reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
      wording,
    );
  return findings[0].occurrences.map(({ spot }) => `${spot.range.start.line + 1}: ${marked(spot)}`).sort();
}

describe("passages that agree except at one spot", () => {
  test.each([
    ["middle", (spot) => `${U}\n${spot}\n${V}`, 2],
    ["start", (spot) => `${spot}\n${U}\n${V}`, 1],
    ["end", (spot) => `${U}\n${V}\n${spot}`, 3],
  ])("a number that differs at the %s comes first, with its word diff", async (_, page, line) => {
    expect(await spots(twoFiles(page(T), page(NINETY)))).toEqual([
      `${line}: Backups are kept for [ninety] days and then removed.`,
      `${line}: Backups are kept for [thirty] days and then removed.`,
    ]);
  });

  test("a name that only one copy lists", async () => {
    const page = (files) => `${U} ${V} Keep your settings in ${files} at the top of the project.`;
    const found = await spots(twoFiles(page("`tool.toml` or `project.toml`"), page("`project.toml`")));
    expect(found[0]).toContain("[`tool.toml`]");
  });

  test("a negation, between reworded neighbours", async () => {
    const negated = "Large uploads are not split into chunks that travel in parallel.";
    expect(await drifts(twoFiles(`${S} ${W} ${U}`, `${S_REWORDED} ${negated} ${U}`))).toEqual(["drift a.md:1 b.md:1"]);
  });

  test("a list with one item more has an empty spot where the other lacks it", async () => {
    const found = await spots(twoFiles(list(S, T, U, V, W), list(S, T, U, V)));
    expect(found).toEqual(["4: ", expect.stringMatching(/^5: \[Large\]/)]);
  });

  test("a number that only one of two long copies gives, which between short ones is quiet", async () => {
    expect(await drifts(twoFiles(`${S} ${W} ${T} ${U} ${V}`, `${S} ${W} ${U} ${V}`))).toHaveLength(1);
    expect(await check(twoFiles(`${S} ${T} ${U} ${V}`, `${S} ${U} ${V}`))).toContain("quiet drift a.md:1 b.md:1");
  });

  test("a further remark is quiet, however long the copies", async () => {
    const found = await check(twoFiles(`${S} ${T} ${W} ${U} ${V}`, `${S} ${T} ${U} ${V}`));
    expect(found).toContain("quiet drift a.md:1 b.md:1");
  });

  test("a section's own number is no warning", async () => {
    const page = (section) => `${U} ${V} The duties in Section ${section} last for as long as you hold an account.`;
    expect((await check(twoFiles(page(7), page(2)))).filter((line) => /^(?:drift|conflict)/.test(line))).toEqual([]);
  });

  test("sibling entries that are long copies but for one fact are quiet", async () => {
    const shared = [S, U, V, W, ...manySentences(4).filter((_, index) => index % 2 === 0)].join(" ");
    const found = await check(`--- a.md\n## save()\n${shared} ${T}\n## load()\n${shared} ${NINETY}\n`);
    expect(found).toContain("quiet drift a.md:2 a.md:4");
  });

  test("one odd copy among many is one finding, which stands for the shared parts too", async () => {
    const pages = ["a", "b", "c"].map((name) => `--- ${name}.md\n${U} ${V}\n${T}\n`).join("");
    const found = await check(`${pages}--- d.md\n${U} ${V}\n${NINETY}\n`);
    expect(found.filter((line) => line.includes("drift"))).toEqual(["drift a.md:1-2 b.md:1-2 c.md:1-2 d.md:1-2"]);
    expect(found.filter((line) => !line.startsWith("quiet"))).toHaveLength(1);
  });
});

describe("what is not drift", () => {
  const entry = (name, days) => `## ${name}\n${U} ${V} Backups are kept for ${days} days and then removed.\n`;
  const tool = (name) => `# The ${name}\n${U} Start the ${name} with 2 threads by setting \`${name}.threads\`. ${V}`;
  test.each([
    ["pages that go on in their own ways", twoFiles(`${U} ${V}\n\n${S}`, `${U} ${V}\n\n${W}`)],
    ["items in another order", twoFiles(list(S, T, U, V, W), list(S, U, V, T, W))],
    ["lists of names", twoFiles(list("Ada", "Bo", "Cy", "Di", "Ed", "Flo"), list("Ada", "Bo", "Cy", "Ed", "Flo"))],
    ["a link's label", twoFiles(list(U, V, "[Sheet 1.3](a.pdf)"), list(U, V, "[Sheet 3.4](b.pdf)"))],
    ["a post", `--- a.md\n${U} ${T} ${V}\n--- blog/launch.md\n${U} ${NINETY} ${V}`],
    [
      "punctuation",
      twoFiles(`${U} It is safe; however, it is slow. ${V}`, `${U} It is safe. However, it is slow. ${V}`),
    ],
    ["a typo", twoFiles(`${U} ${T} ${V}`, `${U} ${T.replace("removed", "remvoed")} ${V}`)],
    ["a pointer", twoFiles(`${U} See the guide to scheduling for more details. ${V}`, `${U} ${V}`)],
    ["an ignored sentence", twoFiles(`${U}\n\n<!-- sayonce-ignore-next -->\n${W}\n\n${V}`, `${U}\n\n${V}`)],
    ["one shared sentence", twoFiles(`${U} ${T}`, `${U} ${NINETY}`)],
    ["pages that each name their own subject", twoFiles(tool("runner"), tool("linker"))],
    ["sibling entries of one page", `--- a.md\n${entry("`--daily`", 7)}${entry("`--weekly`", 90)}`],
    ["entries for different functions", twoFiles(entry("`saveDaily()`", 7), entry("`saveWeekly()`", 90))],
    [
      "separate versions",
      `--- .sayonce.json\n{"separate":["v*"]}\n--- v1/a.md\n${entry("Backups", 7)}--- v2/a.md\n${entry("Backups", 90)}`,
    ],
  ])("%s", async (_, fixture) => {
    expect(await drifts(fixture)).toEqual([]);
  });

  test("a rewording that the search never pairs does not split its passage", async () => {
    const found = await check(twoFiles(`${U}\nThen restart the agent.\n${V}`, `${U}\nRestart the agent then.\n${V}`));
    expect(found).toEqual(["paraphrase a.md:1-3 b.md:1-3"]);
  });
});

test("a kept passage is still watched, and a kept drift is quiet", async () => {
  const workspace = await open(folderWith(twoFiles(`${U} ${T} ${V}`, `${U} ${T} ${V}`)));
  await workspace.keep((await workspace.analyse()).findings[0]);
  workspace.setBuffer(join(workspace.root, "a.md"), `${U} ${NINETY} ${V}`);
  const [drift] = (await workspace.analyse()).findings;
  expect(drift).toMatchObject({ kind: "drift", quiet: false });
  await workspace.keep(drift);
  expect((await workspace.analyse()).findings.find(({ id }) => id === drift.id)?.quietReason).toBe("kept");
});

test("a light rewording that the model doubts still holds two copies together", async () => {
  const page = (word, files) =>
    `Editing \`agent.cfg\` is not advised ${word} for very small installations. ${U} Keep your settings in ${files} at the top of the project.`;
  expect(
    await drifts(twoFiles(page("unless", "`tool.toml`"), page("except", "`tool.toml` or `site.toml`"))),
  ).toHaveLength(1);
});

test("the same words in another order are not drift", async () => {
  const page = (from, to) => `${U} ${V} The ${from} sends its certificate to the ${to} first.`;
  expect(await drifts(twoFiles(page("client", "server"), page("server", "client")))).toEqual([]);
});
