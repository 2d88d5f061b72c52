import { groupBy } from "../detect/collections";
import { KINDS, type Finding, type Occurrence } from "../detect/types";
import type { Analysis } from "../engine/types";
import { identityOf } from "../prose";
import { colours, counted, shownPlace } from "./output";
import { quote, type Side } from "./quote";
import { differingWords } from "./wordDiff";

// The text is for reading. `--format json` has everything.
const MOST_PLACES = 6;
const MOST_WORDINGS = 4;
const MOST_SENTENCES = 3;

function more(count: number, noun: string, indent: string): string[] {
  return count > 0 ? [colours.dim(`${indent}... and ${counted(count, noun)}`)] : [];
}

function headingOf({ kind, score, quiet, occurrences }: Finding): string {
  const size = `${counted(occurrences[0]!.sentences.length, "sentence")} in ${counted(occurrences.length, "place")}`;
  const notes = [size, ...(kind === "exact" ? [] : [`score ${score.toFixed(2)}`]), ...(quiet ? ["quiet"] : [])];
  return `${colours.bold(colours.yellow(kind))}: ${notes.join(", ")}`;
}

function placesOf(occurrences: readonly Occurrence[]): string[] {
  const shown = occurrences.length > MOST_PLACES + 1 ? occurrences.slice(0, MOST_PLACES) : occurrences;
  return [
    ...shown.map(({ file, range }) => `  ${colours.cyan(shownPlace(file, range.start))}`),
    ...more(occurrences.length - shown.length, "more place", "  "),
  ];
}

/** The first few sentences that differ from the other wording, or the first few of all if none does. */
function excerptOf({ sentences }: Occurrence, other: Occurrence, side: Side): string[] {
  const rows = sentences.map(({ text }, index) => ({ text, otherText: other.sentences[index]!.text }));
  const reworded = rows.filter(({ text, otherText }) => identityOf(text) !== identityOf(otherText));
  const wanted = reworded.length > 0 ? reworded : rows;
  const shown = wanted.length > MOST_SENTENCES + 1 ? wanted.slice(0, MOST_SENTENCES) : wanted;
  const rest = shown.length === reworded.length ? "identical sentence" : "more sentence";
  return [
    ...shown.flatMap(({ text, otherText }) => quote(text, differingWords(text, otherText), side)),
    ...more(rows.length - shown.length, rest, "    "),
  ];
}

/** Each wording is shown once, under its places. The original is set against the next wording, and the rest against it. */
export function findingLines(finding: Finding): string[] {
  const wordingOf = ({ sentences }: Occurrence): string => sentences.map(({ text }) => identityOf(text)).join("\n");
  const wordings = [...groupBy(finding.occurrences, wordingOf).values()];
  const original = wordings[0]![0]!;
  const body = wordings.slice(0, MOST_WORDINGS).flatMap((occurrences, index) => {
    const other = index === 0 ? (wordings[1]?.[0] ?? original) : original;
    return [...placesOf(occurrences), ...excerptOf(occurrences[0]!, other, index === 0 ? "first" : "second")];
  });
  return [headingOf(finding), ...body, ...more(wordings.length - MOST_WORDINGS, "more wording", "  "), ""];
}

export function summaryLines(findings: readonly Finding[], hidden: number, stats: Analysis["stats"]): string[] {
  const byKind = groupBy(findings, ({ kind }) => kind);
  const kinds = KINDS.flatMap((kind) => (byKind.has(kind) ? [`${byKind.get(kind)!.length} ${kind}`] : []));
  const found = findings.length > 0 ? `${counted(findings.length, "finding")} (${kinds.join(", ")})` : "No findings";
  const lines = [`${colours.bold(found)} in ${counted(stats.files, "file")}, ${counted(stats.sentences, "sentence")}.`];
  if (hidden > 0) lines.push(`${counted(hidden, "quiet finding")} not shown, such as stock phrases: add --all.`);
  return lines;
}
