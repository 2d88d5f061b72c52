// A report that is short enough for a pull request comment or a job summary.
import { captionOf, sharedIn } from "../../report/sections/phrases";
import { counted, printable, shownPath } from "../output";
import { joinNeighbours } from "../quote";
import { acceptanceOf } from "./accept";
import { adviceOn, excuseNotes, headlineOf, labelOf, shortId, totalOf } from "./phrases";
import { kindsUnder, placeOf } from "./sections";
import type { Report, ReportedFinding, ReportedSections } from "./types";
import { rangeOf, versionsOf, type MarkedText, type Version } from "./versions";

const MOST_SECTION_PAIRS = 3;
const MOST_FINDINGS = 10;
const MOST_WORDINGS = 3;
const MOST_PLACES = 3;
const MOST_SENTENCES = 2;
const LONGEST_SENTENCE = 300;
/** GitHub refuses a comment of over 65,536 characters. */
const MOST_CHARACTERS = 60_000;

/** A code host makes no link, mention or markup of what stands in code. */
function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${printable(text)} ${fence}` : fence + printable(text) + fence;
}

/** It finds mentions, issue numbers, addresses and emoji even after it has read the escapes, so those are broken up. */
function plain(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>&~|$!]|^[-+#=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[@#:](?=\S)|(?<=www)\.|(?<=GH)-/gi, "$&\u2060");
}

function sentenceOf({ text, marks }: Pick<MarkedText, "text" | "marks">): string {
  const shown = text.length > LONGEST_SENTENCE ? text.slice(0, LONGEST_SENTENCE).replace(/ \S*$/, "") : text;
  const cuts = [0, ...joinNeighbours(text, marks).flatMap(({ start, end }) => [start, end])];
  const pieces = cuts.map((cut, at) => {
    const parts = shown.slice(cut, cuts[at + 1]).split(/`([^`]+)`/);
    const written = parts.map((part, index) => (index % 2 === 1 ? code(part) : plain(part))).join("");
    return at % 2 === 1 && written ? `<ins>${written}</ins>` : written;
  });
  return pieces.join("") + (shown.length < text.length ? "…" : "");
}

function versionLine({ occurrences, caption, texts }: Version): string {
  const places = occurrences
    .slice(0, MOST_PLACES)
    .map((one) => code(`${shownPath(one.file)}:${rangeOf(one).start.line + 1}`));
  const rest = occurrences.length > MOST_PLACES ? ` and ${occurrences.length - MOST_PLACES} more` : "";
  const differing = texts.filter(({ differs }) => differs);
  const shown = (differing.length > 0 ? differing : texts).slice(0, MOST_SENTENCES);
  const excerpt = shown.map(sentenceOf).join(" ") + (shown.length < texts.length ? " …" : "");
  return `  - ${[places.join(", ") + rest, caption].filter(Boolean).join(" ")}: ${excerpt}`;
}

function findingLines(finding: ReportedFinding): string[] {
  const advice = adviceOn(finding);
  return [
    `- **${labelOf(finding)}**: ${plain([headlineOf(finding), ...excuseNotes(finding)].join(", "))} (${code(shortId(finding))})`,
    ...(advice ? [`  - ${plain(advice)}`] : versionsOf(finding).slice(0, MOST_WORDINGS).map(versionLine)),
  ];
}

function sectionsLine(pair: ReportedSections): string {
  const [here, there] = pair.sides.map(
    (side) => `${code(placeOf(side))} (${sentenceOf({ text: captionOf(side), marks: [] })})`,
  );
  return `- **Same ground**: ${here} and ${there}. ${sharedIn(pair.sides[0])} (${kindsUnder(pair)}).`;
}

export function markdownReport(report: Report, limit: number = MOST_FINDINGS): string[] {
  const items: string[] = [];
  const sameGround = report.sections().slice(0, MOST_SECTION_PAIRS).map(sectionsLine);
  let size = sameGround.join().length;
  for (const finding of report.findings.slice(0, limit)) {
    const item = findingLines(finding).join("\n");
    if ((size += item.length + 1) > MOST_CHARACTERS) break;
    items.push(item);
  }
  const rest = report.findings.length - items.length;
  const acceptance = acceptanceOf(report);
  const blocks = [
    "### Sayonce",
    plain(totalOf(report)),
    [...sameGround, ...items].join("\n"),
    rest > 0 && `${counted(rest, "more finding")} not shown. \`--format html\` has them all.`,
    report.skipped.length > 0 && `${counted(report.skipped.length, "file")} could not be read.`,
    acceptance && `${acceptance.purpose}: ${code(acceptance.command)}`,
  ];
  return [blocks.filter(Boolean).join("\n\n")];
}
