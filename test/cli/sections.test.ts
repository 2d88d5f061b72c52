import { expect, test } from "vitest";
import { folderWith, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { ONLY_A, PAGE_A, PAGE_B } from "../support/sections";
import { check } from "./sayonce";

const BOTH = `--- a.md\n${PAGE_A}--- b.md\n${PAGE_B}`;
const json = (root, ...args) => JSON.parse(check(root, "--format", "json", ...args).stdout);

test("each report has the sections that cover the same ground", () => {
  const root = folderWith(BOTH);
  const { sections, findings } = json(root);
  expect(sections).toMatchObject([
    {
      sides: [
        { file: "a.md", scope: "section", title: "Running", statements: 5, same: 4, partly: 0, disagreeing: 0 },
        { file: "b.md", range: { start: { line: 2, character: 0 } } },
      ],
      findings: findings.map(({ id }) => id),
    },
  ]);
  expect(check(root).stdout).toContain(
    "  4 of the 5 statements here are also there\n    here:  a.md:5 “Running”\n    there: b.md:3 “Operations”\n",
  );
  expect(check(root, "--format", "markdown").stdout).toContain("- **Same ground**: `a.md:5` (“Running”) and `b.md:3`");
});

test("a pair is listed only while one of its findings is", () => {
  const root = repositoryWith(BOTH);
  write(root, "a.md", `${PAGE_A}\n# More\n\nNothing else is like this line.`);
  expect(json(root, "--since", "HEAD").sections).toEqual([]);
  check(root, "--update-baseline");
  expect(json(root).sections).toEqual([]);

  write(root, "b.md", PAGE_B.replace("Tickets", `${ONLY_A} Tickets`));
  expect(json(root).sections).toMatchObject([{ sides: [{ same: 5 }, {}], findings: [expect.any(String)] }]);
});

test("--since lists a pair if the change brought all of one side", () => {
  const root = repositoryWith(`--- a.md\n${PAGE_A}--- b.md\n# Handbook\n\nNothing else is like this line.\n`);
  write(root, "b.md", `${PAGE_B}\n# Last\n\nNothing else is like this line.\n`);
  expect(json(root, "--since", "HEAD").sections).toMatchObject([{ sides: [{ title: "Running", same: 4 }, {}] }]);
});
