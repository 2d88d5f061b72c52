import { colours, counted, printable, shownPlace } from "../output";
import { quote } from "../quote";
import { acceptanceLines } from "./accept";
import { adviceOn, headlineOf, labelOf, notesOn, shortId, totalOf } from "./phrases";
import { more, omissionLines, overviewLines, sameGroundLines } from "./summary";
import type { Report, ReportedFinding } from "./types";
import { rangeOf, versionsOf, type Version } from "./versions";

// The text is for reading. `--format json` has everything.
const MOST_PLACES = 6;
const MOST_WORDINGS = 4;
const MOST_SENTENCES = 3;
const MOST_WITHOUT_OVERVIEW = 5;
export const MOST_ON_A_TERMINAL = 20;

function headingOf(finding: ReportedFinding): string {
  const { severity } = finding;
  const colour = severity === "error" ? colours.red : severity === "warning" ? colours.yellow : colours.blue;
  const headline = printable([headlineOf(finding), ...notesOn(finding)].join(", "));
  return `${colours.bold(colour(labelOf(finding)))}: ${headline} ${colours.dim(`[${shortId(finding)}]`)}`;
}

function placesOf({ occurrences, caption }: Version, { focus }: ReportedFinding): string[] {
  const isLong = occurrences.length > MOST_PLACES + 1;
  const shown = occurrences.filter((one, index) => !isLong || index < MOST_PLACES || one === focus);
  const lines = [
    ...shown.map(
      (one) => `  ${colours.cyan(shownPlace(one.file, rangeOf(one).start))}${one.cell ? ` (cell ${one.cell})` : ""}`,
    ),
    ...more(occurrences.length - shown.length, "more place", "  "),
  ];
  return caption ? [...lines.slice(0, -1), `${lines.at(-1) ?? " "} ${caption}:`] : lines;
}

/** The first few sentences that differ from the other wording, or the first few of all if none does. */
function excerptOf({ texts, side }: Version): string[] {
  const reworded = texts.filter(({ differs }) => differs);
  const wanted = reworded.length > 0 ? reworded : texts;
  const shown = wanted.length > MOST_SENTENCES + 1 ? wanted.slice(0, MOST_SENTENCES) : wanted;
  const rest = shown.length === reworded.length ? "identical sentence" : "more sentence";
  return [
    ...shown.flatMap(({ text, marks }) => quote(text, marks, side)),
    ...more(texts.length - shown.length, rest, "    "),
  ];
}

function findingLines(finding: ReportedFinding): string[] {
  const advice = adviceOn(finding);
  if (advice) return [headingOf(finding), `  ${printable(advice)}`, ""];
  const versions = versionsOf(finding);
  return [
    headingOf(finding),
    ...versions.slice(0, MOST_WORDINGS).flatMap((version) => [...placesOf(version, finding), ...excerptOf(version)]),
    ...more(versions.length - MOST_WORDINGS, "more wording", "  "),
    "",
  ];
}

/** The overview goes where the reader looks first: at the end on a terminal, at the start in a pager or a log. */
export function textReport(report: Report, limit?: number, isTerminal = process.stdout.isTTY): string[] {
  const { findings } = report;
  const shown = findings.slice(0, limit ?? (isTerminal ? MOST_ON_A_TERMINAL : Infinity));
  const rest = findings.length - shown.length;
  const body = [
    ...shown.flatMap(findingLines),
    ...(rest > 0 ? [`${counted(rest, "more finding")} not shown: add --limit ${findings.length}.`, ""] : []),
  ];
  const notes = [...omissionLines(report), ...acceptanceLines(report)];
  const total = [colours.bold(printable(totalOf(report))), ...notes];
  if (findings.length <= MOST_WITHOUT_OVERVIEW) {
    const sameGround = sameGroundLines(report).slice(1);
    return [...body, ...sameGround, ...(sameGround.length > 0 ? [""] : []), ...total];
  }
  const overview = overviewLines(report);
  return isTerminal ? [...body, ...overview, ...notes] : [...overview, "", ...body, ...total];
}
