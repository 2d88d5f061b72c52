import { captionOf, sharedIn } from "../../../report/sections/phrases";
import { shownRow, RELATION_NAMES, type ShownPiece, type ShownRow } from "../../../report/sections/shown";
import { shownPath } from "../../output";
import { joinNeighbours } from "../../quote";
import { filePairsOf, type FilePair } from "../filePairs";
import { adviceOn, countsByLabel, headlineOf, labelOf, notesOn, shortId } from "../phrases";
import { placeOf } from "../sections";
import type { Report, ReportedFinding, ReportedSections } from "../types";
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

export type PagePiece = Omit<ShownPiece, "range" | "cell">;

export interface PageRow extends Pick<ShownRow, "relation"> {
  readonly pieces: readonly (PagePiece | null)[];
}

export interface PageSections {
  readonly headline: string;
  readonly sides: readonly { readonly file: string; readonly place: string; readonly caption: string }[];
  /** Indexes into `PageData.findings`. */
  readonly findings: readonly number[];
  readonly rows?: readonly PageRow[];
}

/** What the page's script draws from. */
export interface PageData {
  readonly labels: readonly (readonly [label: string, count: number])[];
  readonly pairs: readonly FilePair[];
  readonly findings: readonly PageFinding[];
  readonly sections: readonly PageSections[];
  readonly relations: typeof RELATION_NAMES;
}

/** The page holds the whole text of this many pairs of sections. The others have only their findings. */
const MOST_SIDE_BY_SIDE = 100;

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

function pageRows(pair: ReportedSections): PageRow[] {
  const pieceOf = (piece: ShownPiece | undefined): PagePiece | null =>
    piece ? { type: piece.type, stretches: piece.stretches, isOwn: piece.isOwn, hasOwnLink: piece.hasOwnLink } : null;
  return pair
    .sideBySide()
    .rows.map(shownRow)
    .map(({ relation, a, b }) => ({ relation, pieces: [a, b].map(pieceOf) }));
}

export function pageData(report: Report): PageData {
  const { findings } = report;
  const indexes = new Map(findings.map((finding, at) => [finding, at]));
  return {
    relations: RELATION_NAMES,
    sections: report.sections().map((pair, at) => ({
      headline: sharedIn(pair.sides[0]),
      sides: pair.sides.map((side) => ({ file: shownPath(side.file), place: placeOf(side), caption: captionOf(side) })),
      findings: pair.findings.map((finding) => indexes.get(finding)!),
      rows: at < MOST_SIDE_BY_SIDE ? pageRows(pair) : undefined,
    })),
    labels: countsByLabel(findings),
    pairs: filePairsOf(findings).map((pair) => ({
      ...pair,
      files: [shownPath(pair.files[0]), shownPath(pair.files[1])],
    })),
    findings: findings.map(pageFinding),
  };
}
