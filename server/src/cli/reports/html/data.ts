import { shownPath } from "../../output";
import { joinNeighbours } from "../../quote";
import { filePairsOf, type FilePair } from "../filePairs";
import { adviceOn, countsByLabel, headlineOf, labelOf, notesOn, shortId } from "../phrases";
import type { Report, ReportedFinding } from "../types";
import { rangeOf, versionsOf, type MarkedText } from "../versions";

export interface PageVersion {
  readonly places: readonly string[];
  readonly caption?: string;
  readonly side: string;
  /** Each sentence in pieces, of which every second is marked. */
  readonly sentences: readonly (readonly string[])[];
}

export interface PageFinding {
  readonly id: string;
  readonly label: string;
  readonly severity: string;
  readonly headline: string;
  readonly advice?: string;
  readonly versions: readonly PageVersion[];
}

/** What the page's script draws from. */
export interface PageData {
  readonly labels: readonly (readonly [label: string, count: number])[];
  readonly pairs: readonly FilePair[];
  readonly findings: readonly PageFinding[];
}

function piecesOf({ text, marks }: MarkedText): string[] {
  const cuts = [0, ...joinNeighbours(text, marks).flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
}

function pageFinding(finding: ReportedFinding): PageFinding {
  return {
    id: shortId(finding),
    label: labelOf(finding),
    severity: finding.severity,
    headline: [headlineOf(finding), ...notesOn(finding)].join(", "),
    advice: adviceOn(finding),
    versions: versionsOf(finding).map(({ occurrences, caption, side, texts }) => ({
      places: occurrences.map((one) => `${shownPath(one.file)}:${rangeOf(one).start.line + 1}`),
      caption,
      side,
      sentences: texts.map(piecesOf),
    })),
  };
}

export function pageData({ findings }: Report): PageData {
  return {
    labels: countsByLabel(findings),
    pairs: filePairsOf(findings).map((pair) => ({
      ...pair,
      files: [shownPath(pair.files[0]), shownPath(pair.files[1])],
    })),
    findings: findings.map(pageFinding),
  };
}
