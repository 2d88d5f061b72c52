import { notesOnCoverage } from "../../io/files";
import { RULES } from "../../rules";
import { colours, counted, printable, shownPath } from "../output";
import { quote } from "../quote";
import { filePairsOf } from "./filePairs";
import { adviceOn, countsByLabel, headlineOf, totalOf } from "./phrases";
import { sectionPairLines } from "./sections";
import type { BaselineOutcome, Report } from "./types";

// Together these keep the summary to one screen.
const MOST_SECTION_PAIRS = 3;
const MOST_FILE_PAIRS = { alone: 5, withSections: 2 };
const MOST_GENERATED = 2;
const MOST_UNUSED = 3;

export function more(count: number, noun: string, indent: string): string[] {
  return count > 0 ? [colours.dim(`${indent}... and ${counted(count, noun)}`)] : [];
}

function figure(count: number): string {
  return count.toLocaleString("en-US").padStart(7);
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", colours.bold(title), ...lines] : [];
}

function kindLines({ findings }: Report): string[] {
  return countsByLabel(findings).map(([label, count]) => {
    const meaning = label === "generated" ? "Repetition in pages that a program wrote" : RULES[label].meaning;
    return `${figure(count)} ${label.padEnd(11)} ${colours.dim(meaning)}`;
  });
}

function filePairLines({ findings }: Report, most: number): string[] {
  const name = (file: string): string => colours.cyan(printable(shownPath(file)));
  return filePairsOf(findings)
    .slice(0, most)
    .map(({ files: [a, b], sentences }) => `${figure(sentences)} ${name(a)} and ${a === b ? "itself" : name(b)}`);
}

function generatedLines({ findings }: Report): string[] {
  const folded = findings.filter(({ generated }) => generated);
  return [
    ...folded
      .slice(0, MOST_GENERATED)
      .flatMap((one) => [`  ${headlineOf(one)}`, `    ${adviceOn(one)}`].map(printable)),
    ...more(folded.length - MOST_GENERATED, "more finding", "  "),
  ];
}

function stepLines({ baselines, since }: Report): string[] {
  const steps = [["--format html > report.html", "Browse and filter them all"]];
  if (since === undefined) {
    steps.push([
      "--update-baseline",
      baselines.length > 0 ? "Accept these too" : "Accept these; fail only on new ones",
    ]);
  }
  return steps.map(([option, purpose]) => `  ${option!.padEnd(29)}${colours.dim(purpose)}`);
}

export function sameGroundLines(report: Report): string[] {
  const pairs = report.sections();
  return section("Sections that cover the same ground", [
    ...pairs.slice(0, MOST_SECTION_PAIRS).flatMap(sectionPairLines),
    ...more(pairs.length - MOST_SECTION_PAIRS, "more pair", "  "),
  ]);
}

/** What a maintainer needs first: how much there is of what, where, and what to do about it. */
export function overviewLines(report: Report): string[] {
  const sameGround = sameGroundLines(report);
  return [
    colours.bold(printable(totalOf(report, false))),
    ...sameGround,
    ...(sameGround.length > 0 ? section("Findings", kindLines(report)) : kindLines(report)),
    ...section(
      "Most sentences in common",
      filePairLines(report, MOST_FILE_PAIRS[sameGround.length > 0 ? "withSections" : "alone"]),
    ),
    ...section("Generated pages", generatedLines(report)),
    ...section("Run again with", stepLines(report)),
  ];
}

function baselineLines({ file, updated, accepted, unused }: BaselineOutcome): string[] {
  const name = printable(shownPath(file));
  const entries = counted(unused.length, "sentence");
  if (updated) {
    const dropped = unused.length > 0 ? `, and drops ${entries} no longer repeated` : "";
    return [`Wrote ${name}, which accepts ${counted(accepted, "finding")}${dropped}.`];
  }
  return [
    ...(accepted > 0 ? [`${name} accepts ${counted(accepted, "finding")}.`] : []),
    ...(unused.length > 0 ? [`${name} no longer needs ${entries}: run with --update-baseline.`] : []),
    ...unused.slice(0, MOST_UNUSED).flatMap(({ text }) => quote(text)),
    ...more(unused.length - MOST_UNUSED, "more sentence", "    "),
  ];
}

/** What the report leaves out. */
export function omissionLines({ hidden, baselines, coverage }: Report): string[] {
  return [
    ...notesOnCoverage(coverage).map(printable),
    ...(hidden > 0 ? [`${counted(hidden, "quiet finding")} not shown, such as stock phrases: add --all.`] : []),
    ...baselines.flatMap(baselineLines),
  ];
}
