import { expect, test } from "vitest";
import { S, S_REWORDED, T, U, V, W, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { check } from "./sayonce";

/** The exit status, then each finding's kind and excuse. */
function outcome(root, ...args) {
  const { status, stdout } = check(root, "--since", "HEAD", "--format", "json", ...args);
  return [status, ...JSON.parse(stdout).findings.map(({ kind, excuse }) => (excuse ? `${kind} ${excuse}` : kind))];
}

function after(before, edits) {
  const root = repositoryWith(before);
  for (const [name, text] of Object.entries(edits)) write(root, name, text);
  return root;
}

const POST = "blog/2024-05-01-news.md";
const LINKED = T.replace("Backups", "[Backups](backups.md)");

test.each([
  ["a pasted sentence", `--- a.md\n${T}`, { "b.md": T }, [1, "exact"]],
  ["a closely reworded one", `--- a.md\n${S}`, { "b.md": S_REWORDED }, [1, "paraphrase"]],
  ["a third copy in a dated page", `--- a.md\n${T}\n--- b.md\n${T}`, { [POST]: T }, [0, "exact dated"]],
  ["a paste beside one", `--- a.md\n${T}\n--- ${POST}\n${T}`, { "b.md": T }, [1, "exact"]],
  ["a sentence that links to its twin", `--- backups.md\n${T}`, { "b.md": LINKED }, [0, "exact summary"]],
  ["two that link to one twin", `--- backups.md\n${T}`, { "b.md": LINKED, "c.md": LINKED }, [0, "exact summary"]],
  ["one that links elsewhere", `--- old-backups.md\n${T}`, { "b.md": LINKED }, [1, "exact"]],
  ["a passage with such a link", `--- backups.md\n${T} ${U}`, { "b.md": `${LINKED} ${U}` }, [1, "exact"]],
  ["a recap", `--- a.md\n# Use\n${T}`, { "a.md": `# Use\n${T}\n# Recap\n${T}` }, [0, "exact recap"]],
  ["a doubled sentence", `--- a.md\n${T}`, { "a.md": `${T}\n\n${U}\n\n${T}` }, [1, "exact"]],
  ["a rewrite of all copies", `--- a.md\n${T}\n--- b.md\n${T}`, { "a.md": U, "b.md": U }, [0, "exact rewritten"]],
  ["a copy more", `--- a.md\n${T}\n--- b.md\n${T}`, { "a.md": U, "b.md": U, "c.md": U }, [1, "exact"]],
  [
    "much longer copies",
    `--- a.md\n${T}\n--- b.md\n${T}`,
    { "a.md": `${U} ${V} ${W}`, "b.md": `${U} ${V} ${W}` },
    [1, "exact"],
  ],
  [
    "a copy traded for one elsewhere",
    `--- a.md\n${T} ${V}\n--- b.md\n${T}`,
    { "a.md": `${V} ${U}`, "b.md": U },
    [1, "exact"],
  ],
])("%s", (_, before, edits, expected) => {
  expect(outcome(after(before, edits))).toEqual(expected);
});

test("the reports say why a finding is only advice, and --fail-on still fails it", () => {
  const root = after(`--- a.md\n${T}`, { [POST]: T });
  for (const format of ["text", "github"])
    expect(check(root, "--since", "HEAD", "--format", format).stdout).toContain(
      "advice only (a dated page stands alone)",
    );
  expect(outcome(root, "--fail-on", "exact")).toEqual([1, "exact dated"]);
});

test("an old drift does not fail again when its neighbours are rewritten in all copies", () => {
  const page = (days, ...rest) => [U, V, T.replace("thirty", days), ...rest].join(" ");
  const [old, fresh] = [
    [W, S],
    [
      "Snapshots share unchanged blocks, which keeps the repository small.",
      "The proxy drops idle connections after the grace period ends.",
    ],
  ];
  const before = (days) => `--- a.md\n${page("thirty", ...old)}\n--- b.md\n${page(days, ...old)}`;
  const edits = { "a.md": page("thirty", ...fresh), "b.md": page("ninety", ...fresh) };
  expect(outcome(after(before("ninety"), edits))).toEqual([0, "drift rewritten"]);
  expect(outcome(after(before("thirty"), edits))[0]).toBe(1);
});
