// The verdict on two bare texts, as the findings have it. Every command that judges a pair asks here.
import { LABELS, type Label, type Model, type Notion, type Side, type TextPair, type Verdict } from "../model/types";
import { unpackVerdict } from "../model/verdict";
import { identityOf } from "../prose";
import { clashFor, tunedVerdict, type Judged } from "./notion";

export interface VerdictOptions {
  /** The lowest probability of `same` that makes a paraphrase. */
  readonly minSame?: number;
  /** As for `Model.verify`. */
  readonly minChance?: number;
  /** Gives a sentence its context, where that is known. */
  readonly sideOf?: (text: string) => Side;
}

/** How likely it is that a label holds. Sentences that are the same overlap too, as a finding's score has it. */
export function chanceOf(label: Label, probabilities: Verdict["probabilities"]): number {
  return probabilities[label] + (label === "overlap" ? probabilities.same : 0);
}

function labelFor(probabilities: Verdict["probabilities"], minSame: number): Label {
  if (probabilities.same >= minSame) return "same";
  return LABELS.filter((label) => label !== "same").reduce((best, label) =>
    chanceOf(label, probabilities) > chanceOf(best, probabilities) ? label : best,
  );
}

/** Copies are judged as one text twice, which is how the later steps know them. */
export function textsToJudge([a, b]: TextPair): TextPair {
  return identityOf(a) === identityOf(b) ? [a, a] : [a, b];
}

/** A copy is the same whatever the model thinks, and sentences whose facts clash are not. */
export function verdictFrom(judged: Judged, notion: Notion | undefined): Verdict {
  const [a, b] = judged.texts;
  const { probabilities, stock } = judged.opinion;
  if (a === b) return unpackVerdict([1, 0, 0, 0, 0, stock]);
  if (!clashFor(notion, judged.texts)) return tunedVerdict(notion, judged);
  const { same, overlap, conflict, parallel, different } = probabilities;
  return unpackVerdict([0, 0, same + overlap + conflict, parallel, different, stock]);
}

export function verdictOn(model: Model, pair: TextPair, options: VerdictOptions = {}): Verdict {
  const { minSame = model.ranker.levels.normal.same, minChance, sideOf = (text) => ({ text }) } = options;
  const [a, b] = textsToJudge(pair);
  const [opinion] = model.verify([[sideOf(a), sideOf(b)]], a === b ? Infinity : minChance);
  const { probabilities, stock } = verdictFrom({ texts: [a, b], opinion: opinion! }, model.notion);
  return { label: labelFor(probabilities, minSame), probabilities, stock };
}
