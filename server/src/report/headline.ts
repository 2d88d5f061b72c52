// Comparisons and hits in a writer's words, for the command and the editor. A figure is always the chance of the words beside it.
import type { Label } from "../model/types";
import type { GivenLabel } from "../passages/decisions";
import { counted, percent } from "../rules/phrases";
import type { Ruling } from "../rules/ruling";

export type Outcome = Pick<Ruling, "label" | "confidence" | "basis" | "labelled">;

export interface Headline {
  readonly figure?: string;
  readonly title: string;
  readonly note?: string;
}

/** A sentence that one text has alone, or a pair. */
export interface HeadlineRow {
  readonly a?: unknown;
  readonly b?: unknown;
  readonly verdict?: Outcome;
}

const LABEL_NAMES: Readonly<Record<Label, string>> = {
  same: "Same statement",
  overlap: "One says more",
  conflict: "A fact disagrees",
  parallel: "Same pattern, other subject",
  different: "Different statements",
};

const SAID: Readonly<Partial<Record<Label, string>>> = {
  same: "Said in other words",
  overlap: "Partly said",
  conflict: "Said with a fact that disagrees",
};

function nameOf(label: GivenLabel): string {
  return label === "not-same" ? "Not a duplicate" : LABEL_NAMES[label];
}

function lowered(title: string): string {
  return title[0]!.toLowerCase() + title.slice(1);
}

function hedged(title: string, confidence: number): Headline {
  return confidence < 0.5 ? { title: `Unclear, perhaps: ${lowered(title)}` } : { figure: percent(confidence), title };
}

export function headlineOfPair({ label, confidence, basis, labelled }: Outcome): Headline {
  if (basis === "copy") {
    return { figure: percent(1), title: "Exact copy", note: labelled && `Your label: ${lowered(nameOf(labelled))}.` };
  }
  if (labelled) return { title: nameOf(labelled), note: "This is your label, which overrides the model." };
  if (basis === "model") return hedged(LABEL_NAMES[label], confidence);
  return {
    title: "Not a copy",
    note: "The model reads only ordinary English sentences, so it cannot tell what these mean.",
  };
}

function headlineOfOne(verdict: Outcome, where: string, whole: string): Headline {
  const { label, confidence, basis, labelled } = verdict;
  const { note } = headlineOfPair(verdict);
  if (basis === "copy") return { figure: percent(1), title: `Said word for word ${where}`, note };
  if (!SAID[label]) return { title: `Not said in ${whole}`, note: note ?? "The closest sentence is shown." };
  return labelled ? { title: `${SAID[label]} ${where}`, note } : hedged(`${SAID[label]} ${where}`, confidence);
}

function headlineOfPassages(rows: readonly HeadlineRow[], verdicts: readonly Outcome[]): Headline {
  const count = (label: Label): number => verdicts.filter((verdict) => verdict.label === label).length;
  const [same, overlap, conflict] = [count("same"), count("overlap"), count("conflict")];
  if (same === rows.length) {
    if (verdicts.every(({ basis }) => basis === "copy")) return { figure: percent(1), title: "Exact copy" };
    // As a finding's score is.
    return hedged("Same statements", Math.min(...verdicts.map(({ confidence }) => confidence)));
  }
  const parts = [
    same > 0 && `${counted(same, "sentence")} the same`,
    overlap > 0 && `${counted(overlap, "sentence")} partly the same`,
    conflict > 0 && `${counted(conflict, "sentence")} with a fact that disagrees`,
  ].filter(Boolean);
  if (parts.length === 0) return { title: "Nothing in common" };
  const lone = rows.length - verdicts.length;
  return { title: parts.join(", "), note: lone > 0 ? `${counted(lone, "sentence")} with no counterpart.` : undefined };
}

/** For one sentence against a longer text, that text's side and the row that answers to the sentence. */
export function soleRowOf(rows: readonly HeadlineRow[]): { side: "a" | "b"; row: number } | undefined {
  const side = (["a", "b"] as const).find((own) => rows.every((row) => row.verdict ?? row[own]));
  const paired = rows.flatMap(({ verdict }, row) => (verdict ? row : []));
  return side && rows.length > 1 && paired.length === 1 ? { side, row: paired[0]! } : undefined;
}

/** `nameOf` names a whole text, and `placeOf` a row's place in it, with its preposition. */
export function headlineOf(
  rows: readonly HeadlineRow[],
  names: { nameOf(side: "a" | "b"): string; placeOf(side: "a" | "b", row: number): string },
): Headline {
  const verdicts = rows.flatMap(({ verdict }) => verdict ?? []);
  if (rows.length === 1) return headlineOfPair(verdicts[0]!);
  const sole = soleRowOf(rows);
  if (!sole) return headlineOfPassages(rows, verdicts);
  return headlineOfOne(verdicts[0]!, names.placeOf(sole.side, sole.row), names.nameOf(sole.side));
}

/** A hit is likelier than not to be what was sought. The others are only the closest that there is. */
export function isRelevant({ relevance }: { readonly relevance: number }): boolean {
  return relevance >= 0.5;
}

/** Empty unless the hit repeats the text or disagrees with it. */
export function relationOf({ label, isCopy }: { readonly label: Label; readonly isCopy: boolean }): string[] {
  return isCopy ? ["Word for word"] : SAID[label] ? [LABEL_NAMES[label]] : [];
}
