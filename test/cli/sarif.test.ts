import { expect, test } from "vitest";
import { LineHashes } from "../../server/src/cli/reports/lineHash";
import { sarifReport } from "../../server/src/cli/reports/sarif";
import { S, T, temporaryFolder, write } from "../support/docs";

test("a line's hash is that of GitHub's upload action", () => {
  const hashes = new LineHashes();
  const file = write(temporaryFolder(), "a.md", " a\nb\n  \t\tc\n d");
  expect([0, 1, 2, 3].map((line) => hashes.at(file, line))).toEqual([
    "271789c17abda88f:1",
    "54703d4cd895b18:1",
    "180aee12dab6264:1",
    "a23a3dc5e078b07b:1",
  ]);
});

test("SARIF stops at the 25,000 results that GitHub takes, and says so", () => {
  const file = write(temporaryFolder(), "a.md", `${S}\n${T}`);
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: S.length } };
  const place = () => ({ file, role: "copy", text: S, range, indexes: { start: 0, end: 1 }, sentences: [{ text: S }] });
  const occurrences = [place(), place()];
  const finding = { kind: "exact", score: 1, severity: "information", occurrences, focus: occurrences[0] };
  const findings = Array.from({ length: 25_002 }, (_, id) => ({ ...finding, id: String(id) }));
  const [{ results, invocations }] = sarifReport({ findings, skipped: [], modelId: "" }).runs;
  expect(new Set(results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash)).size).toBe(
    25_000,
  );
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("Left out the last 2 findings");
});
