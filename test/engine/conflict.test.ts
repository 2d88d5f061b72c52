import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, folderWith, open, U, V } from "../support/docs";

const limit = (size) => `Uploads to the gallery are limited to ${size} MB for each file.`;
const twoFiles = (a, b) => `--- a.md\n${a}\n--- b.md\n${b}\n`;

describe("one rule with two numbers", () => {
  test("is a conflict, with the numbers marked", async () => {
    const root = folderWith(twoFiles(`# Uploads\n\n${limit(10)}`, `# Limits\n\n${limit(25)}`));
    const { findings } = await (await open(root)).analyse();
    expect(findings.map(({ kind }) => kind)).toEqual(["conflict"]);
    const marked = ({ spot }) => spot.differences.map(({ start, end }) => spot.wording.slice(start, end));
    expect(findings[0].occurrences.map(marked)).toEqual([["10"], ["25"]]);
  });

  test("counts a 1 as a number", async () => {
    expect(await check(twoFiles(limit(1), limit(2)))).toEqual(["conflict a.md:1 b.md:1"]);
  });

  test("is told once, as drift, inside a copied passage", async () => {
    const found = await check(twoFiles(`${U} ${V} ${limit(10)}`, `${U} ${V} ${limit(25)}`));
    expect(found.filter((line) => /drift|conflict/.test(line))).toEqual(["drift a.md:1 b.md:1"]);
  });

  test("comes and goes with an edit", async () => {
    const root = folderWith(twoFiles(limit(10), U));
    const workspace = await open(root);
    await workspace.analyse();
    const kindsAfter = async (text) => {
      workspace.setBuffer(join(root, "b.md"), text);
      return (await workspace.analyse()).findings.map(({ kind }) => kind);
    };
    expect(await kindsAfter(limit(25))).toEqual(["conflict"]);
    expect(await kindsAfter(limit(10))).toEqual(["exact"]);
  });
});

test.each([
  ["under headings about other things", twoFiles(`# Free plan\n\n${limit(10)}`, `# Team plan\n\n${limit(25)}`)],
  ["in three versions", `${twoFiles(limit(10), limit(25))}--- c.md\n${limit(50)}\n`],
  ["in one page", `--- a.md\n${limit(10)}\n\n${limit(25)}\n`],
  ["in a dated page", `--- a.md\n${limit(10)}\n--- upgrade-2.0.md\n${limit(25)}\n`],
  ["with no subject", twoFiles(...[10, 25].map((n) => `The default value is ${n} seconds for each request.`))],
  ["that state no rule", twoFiles(...[10, 25].map((n) => `The tutorial on galleries takes about ${n} minutes.`))],
  ["in two numbers", twoFiles(...[10, 25].map((n) => `Plan ${n} is limited to ${n} uploads for each day.`))],
  ["in a name", twoFiles(...[32, 64].map((n) => `The decoder requires an int${n} for each sample.`))],
])("sentences that differ %s raise nothing", async (_, fixture) => {
  expect(await check(fixture)).toEqual([]);
});
