import type { Occurrence } from "../../rules/finding";
import { nameFrom } from "../../engine/paths";
import { nearestWith } from "../../io/files/root";
import { counted } from "../output";
import { bracketed } from "../quote";
import { adviceOn, excuseNotes, headlineOf } from "./phrases";
import type { ReportedFinding } from "./types";
import { rangeOf, versionsOf, type Version } from "./versions";

const MOST_WORDINGS = 3;
const MOST_PLACES = 4;
const MOST_SENTENCES = 2;

/** Code hosts take paths from the top of the repository, whichever folder the command ran in. */
export function sourceRoot(): string {
  return nearestWith(".git", process.cwd()) ?? process.cwd();
}

function versionLine({ occurrences, caption, texts, side }: Version, base: string): string {
  const placeOf = (one: Occurrence): string => `${nameFrom(base, one.file)}:${rangeOf(one).start.line + 1}`;
  const rest = occurrences.length - MOST_PLACES;
  const places = [...occurrences.slice(0, MOST_PLACES).map(placeOf), ...(rest > 0 ? [counted(rest, "other")] : [])];
  const differing = texts.filter(({ differs }) => differs);
  const shown = (differing.length > 0 ? differing : texts).slice(0, MOST_SENTENCES);
  const excerpt = shown.map(({ text, marks }) => bracketed(text, marks, side)).join(" ");
  return `${[places.join(", "), caption].filter(Boolean).join(" ")}: ${excerpt}${shown.length < texts.length ? " ..." : ""}`;
}

/** A finding as a few lines of plain text, to stand beside one of its places. */
export function annotationOf(finding: ReportedFinding, base: string): string[] {
  const headline = `${[headlineOf(finding), ...excuseNotes(finding)].join(", ").replace(/^./, (first) => first.toUpperCase())}.`;
  const advice = adviceOn(finding);
  if (advice) return [headline, advice];
  const versions = versionsOf(finding).slice(0, MOST_WORDINGS);
  return [headline, ...versions.map((version) => versionLine(version, base))];
}
