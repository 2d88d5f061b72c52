// Each folder holds the fixtures of one rule, and beside each what the rules make of it. Review a snapshot that changes.
// In a fixture `--- a.md` starts a file, and `--- a.md.before` its earlier text.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { KINDS, RULES } from "../../server/src/rules";
import { folderWith, open } from "../support/docs";

function marked({ wording, differences }) {
  const bracketed = (text, { start, end }) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`;
  return differences.reduceRight(bracketed, wording) || "(nothing)";
}

function linesOf(finding) {
  const { kind, quietReason, occurrences } = finding;
  return [
    `${kind}${quietReason ? ` (quiet: ${quietReason})` : ""}: ${RULES[kind].headline(finding)}`,
    ...occurrences.map(({ file, role, range, spot, text }) => {
      const shown = spot ? marked(spot) : text.replace(/\s+/g, " ");
      return `  ${basename(file)}:${(spot?.range ?? range).start.line + 1} ${role}: ${shown}`;
    }),
  ];
}

const FIXTURES = KINDS.flatMap((kind) =>
  readdirSync(join(__dirname, kind)).flatMap((name) => (name.endsWith(".txt") ? [[kind, name]] : [])),
);

test.each(FIXTURES)("%s: %s", async (kind, name) => {
  const path = join(__dirname, kind, name);
  const workspace = await open(folderWith(readFileSync(path, "utf8").replaceAll("\r\n", "\n")));
  for (const earlier of readdirSync(workspace.root).filter((one) => one.endsWith(".before"))) {
    const file = join(workspace.root, earlier);
    workspace.setReference(file.slice(0, -".before".length), readFileSync(file, "utf8"));
  }
  const { findings } = await workspace.analyse();
  expect(findings.some((finding) => finding.kind === kind)).toBe(!name.startsWith("not-"));
  await expect(`${findings.flatMap(linesOf).join("\n")}\n`).toMatchFileSnapshot(path.replace(/\.txt$/, ".snap"));
});
