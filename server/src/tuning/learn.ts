// Learns a team's notion from what the networks make of its pairs, and tests it on labels that it has not seen.
import { groupBy } from "../collections";
import type { Observation } from "../engine/types";
import { breathe } from "../io/pace";
import { logOdds, sigmoid } from "../model/matrix";
import { inputsOf, worthBy } from "../model/ranker";
import type { Lean, Model, Notion } from "../model/types";
import type { Thresholds } from "../passages/criteria";
import { linkOn } from "../rules/link";
import { matchIn } from "../rules/match";
import {
  clashFor,
  clashKindsOf,
  leaning,
  type Prospect,
  sameProspect,
  tunedVerdict,
  worthProspect,
} from "../rules/notion";
import { verdictFrom } from "../rules/verdict";
import { foldsOf } from "../train/fineTuning/advice";
import { assess } from "../train/fineTuning/assessment";
import type { Assessment, HeldOutPair, LabelledPair } from "../train/fineTuning/types";
import { type Prior, regress } from "../train/regression";

export interface Lesson extends LabelledPair {
  /** By the model that training starts from. */
  readonly base: Observation;
  /** By the networks under the new notion. If they were trained too, by ones that had not seen this pair. */
  readonly seen: Observation;
  /** It may teach, but not test. */
  readonly wasSearched?: boolean;
}

/** What the docs tell without labels. */
export interface Evidence {
  /** Repetition that writers have kept or ignored: true, and not worth telling. */
  readonly dismissed: readonly Observation[];
  /** Marks that stand, and pairs that are plainly unrelated. The notion should leave them as they are. */
  readonly settled: readonly Observation[];
}

/** The model that training starts from, with the default thresholds. */
export interface Start extends Pick<Model, "ranker" | "notion"> {
  readonly thresholds: Thresholds;
}

/** One probability to learn. Without a target it is to stay as it is. */
interface Aim extends Prospect {
  readonly target?: boolean;
  /** The probability from which the pair counts, and so where the labels should be evenly split. */
  readonly line: number;
  readonly weight: number;
}

const FOLDS = 4;
/** The worth from which each kind of link is marked. */
const LINES = { same: "worth", overlap: "overlapWorth", copy: "copyWorth" } as const;
const NO_NOTION: Notion = { verdict: {}, worth: {}, copy: {}, waived: [] };
/** How far an input, or each of a group, is expected to move the log odds. Chosen on the development splits. */
const DEVIATIONS = {
  verdict: { bias: 2, judge: 0.0075, own: 1.5, worth: 0.8, verdict: 0.3, text: 0.2, shared: 0.75, differing: 1 },
  worth: {
    ...{ bias: 1, own: 0.5, worth: 0.2, verdict: 0.1, text: 0.1, shared: 0.75, differing: 0.5, place: 0.15 },
    // Most facts of place only sway a team. On this one it may have a rule.
    "place:inOnePage": 1,
  },
};
const SPARSE_GROUPS = ["bias", "judge", "shared", "differing"];
/** As a number of labels: for one pair of each kind of evidence, and for all of them at most. */
const WEIGHTS = { dismissed: 0.5, allDismissed: 25, settled: 0.1, allSettled: 4, nearMiss: 0.2 };
/** A kind of clash is waived when this many labels overrule it, and they are this share of those that have it. */
const WAIVER = { labels: 3, share: 1 / 3 };
/** Keeps a model small, however many labels it has. */
const MAX_WEIGHTS = 5000;

/** An input that no label speaks of gets no weight. */
function priorIn(deviations: Record<string, number>, taught: readonly Aim[]): (name: string) => Prior {
  const names = new Set(taught.flatMap(({ inputs }) => [...inputs.keys()]));
  return (name) => {
    const group = name.slice(0, name.indexOf(":"));
    return {
      deviation: names.has(name) ? (deviations[name] ?? deviations[group]!) : 0,
      isDense: !SPARSE_GROUPS.includes(group),
    };
  };
}

function fit(aims: readonly Aim[], start: Lean, deviations: Record<string, number>): Lean {
  const taught = aims.filter(({ target }) => target !== undefined);
  if (taught.length === 0) return start;
  const examples = aims.map(({ probability, inputs, target, weight, line }) => {
    const offset = logOdds(probability) + leaning(start, inputs) - logOdds(line);
    return { inputs, offset, weight, target: target === undefined ? sigmoid(offset) : Number(target) };
  });
  const sum = { ...start };
  for (const [name, weight] of Object.entries(regress(examples, priorIn(deviations, taught)))) {
    sum[name] = Number(((sum[name] ?? 0) + weight).toFixed(4));
  }
  const largest = Object.entries(sum).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  return Object.fromEntries(largest.slice(0, MAX_WEIGHTS).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function isCopy({ texts: [a, b] }: Observation): boolean {
  return a === b;
}

function waivedBy(lessons: readonly Lesson[]): string[] {
  const clashes = lessons.flatMap(({ seen, label }) => clashKindsOf(seen.texts).map((kind) => ({ kind, label })));
  return [...groupBy(clashes, ({ kind }) => kind)].flatMap(([kind, own]) => {
    const overruled = own.filter(({ label }) => label === "same").length;
    return overruled >= Math.max(WAIVER.labels, WAIVER.share * own.length) ? [kind] : [];
  });
}

/** Where few are `same`, they weigh as much as the rest, or the safest model would be one that finds nothing. */
function weigherOf(lessons: readonly Lesson[]): (lesson: Lesson) => number {
  const share = Math.min(0.5, (lessons.filter(({ label }) => label === "same").length + 1) / (lessons.length + 2));
  return ({ label }) => 0.5 / (label === "same" ? share : 1 - share);
}

/**
 * What a team rejects though the verifier accepts it, it would reject as a near miss too. Without that, labels on pairs
 * that are all true could teach the opposite of the verifier's verdict.
 */
function asNearMiss({ label, seen }: Lesson, minSame: number): Prospect[] {
  const { same, parallel } = seen.opinion.probabilities;
  if (label === "same" || same < minSame) return [];
  const probabilities = { ...seen.opinion.probabilities, same: parallel, parallel: same };
  return [sameProspect({ texts: seen.texts, opinion: { ...seen.opinion, probabilities } })];
}

export function learn(lessons: readonly Lesson[], { dismissed, settled }: Evidence, start: Start): Notion {
  const { ranker, thresholds, notion: old = NO_NOTION } = start;
  const waiving = { ...old, waived: [...new Set([...old.waived, ...waivedBy(lessons)])].sort() };
  // No weight changes the verdict on the others.
  const isOpen = (seen: Observation): boolean => !isCopy(seen) && !clashFor(waiving, seen.texts);
  const weightOf = weigherOf(lessons);
  const staying = Math.min(WEIGHTS.settled, WEIGHTS.allSettled / settled.length);
  const verdictAims = [
    ...lessons
      .filter(({ seen }) => isOpen(seen))
      .map((lesson) => ({ ...sameProspect(lesson.seen), target: lesson.label === "same", weight: weightOf(lesson) })),
    ...lessons
      .flatMap((lesson) => (isOpen(lesson.seen) ? asNearMiss(lesson, thresholds.match) : []))
      .map((prospect) => ({ ...prospect, target: false, weight: WEIGHTS.nearMiss })),
    ...settled.filter(isOpen).map((seen) => ({ ...sameProspect(seen), weight: staying })),
  ].map((aim) => ({ ...aim, line: thresholds.match }));
  const notion = { ...waiving, verdict: fit(verdictAims, old.verdict, DEVIATIONS.verdict) };

  const [reworded, copied]: [Aim[], Aim[]] = [[], []];
  const aimAt = (seen: Observation, weight: number, target?: boolean): void => {
    if (!seen.inPlace) return;
    const { features, opinion } = seen.inPlace;
    const [judged, inputs] = [{ ...seen, opinion }, [...features, ...inputsOf(seen.first)]];
    if (isCopy(seen)) {
      const prospect = worthProspect(NO_NOTION, judged, features, worthBy(ranker.gate, inputs));
      copied.push({ ...prospect, target, weight, line: thresholds.copyWorth });
    } else if (isOpen(seen)) {
      const worth = worthBy(ranker.final, [...inputs, ...inputsOf(opinion)]);
      const [match] = [tunedVerdict(notion, judged), opinion].flatMap(
        (verdict) => matchIn(verdict, thresholds.match, thresholds.overlap) ?? [],
      );
      const line = thresholds[LINES[match?.kind ?? "same"]];
      reworded.push({ ...worthProspect(notion, judged, features, worth), target, weight, line });
    }
  };
  for (const lesson of lessons) {
    const { label, seen, stock } = lesson;
    // Neither `overlap`, nor `same` on a lead-in or a pointer, says whether the team wants to be told.
    const isSilent = label === "overlap" || (label === "same" && (stock ?? seen.opinion.stock >= thresholds.stock));
    aimAt(seen, weightOf(lesson), isSilent ? undefined : label === "same");
  }
  for (const seen of dismissed)
    aimAt(seen, Math.min(WEIGHTS.dismissed, WEIGHTS.allDismissed / dismissed.length), false);
  for (const seen of settled) aimAt(seen, staying);
  return {
    ...notion,
    worth: fit(reworded, old.worth, DEVIATIONS.worth),
    copy: fit(copied, old.copy, DEVIATIONS.worth),
  };
}

/** The pair's score, and whether it would be marked. One that is not in the docs goes by its score. */
export function outcomeOf(seen: Observation, model: Start): { score: number; isMarked: boolean } {
  const [{ inPlace }, { thresholds }] = [seen, model];
  const score = verdictFrom(seen, model.notion).probabilities.same;
  if (!inPlace) return { score, isMarked: score >= thresholds.match };
  const link = linkOn({ ...seen, features: () => inPlace.features, opinion: () => inPlace.opinion }, model, thresholds);
  return { score, isMarked: !!link && link.kind !== "conflict" && link.worth >= thresholds[LINES[link.kind]] };
}

/** A team has few labels, so none is spent on testing alone. Each fold tests a notion that was learned without it. */
export async function learnAndTest(
  lessons: readonly Lesson[],
  evidence: Evidence,
  start: Start,
  seed: number,
  signal?: AbortSignal,
): Promise<{ notion: Notion; assessment: Assessment }> {
  const folds = foldsOf(lessons, FOLDS, seed);
  const tested: HeldOutPair[][] = [];
  for (const fold of folds) {
    const notion = learn(folds.filter((other) => other !== fold).flat(), evidence, start);
    const test = ({ a, b, label, stock, base, seen }: Lesson): HeldOutPair => {
      const [before, after] = [outcomeOf(base, start), outcomeOf(seen, { ...start, notion })];
      const marked = { before: before.isMarked, after: after.isMarked };
      return { a, b, label, stock, before: before.score, after: after.score, marked };
    };
    tested.push(fold.filter(({ wasSearched }) => !wasSearched).map(test));
    await breathe(signal);
  }
  return { notion: learn(lessons, evidence, start), assessment: assess(tested, start.thresholds.match) };
}
