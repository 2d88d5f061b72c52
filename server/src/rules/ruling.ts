// What a writer is told of two sentences: the verdict, unless a label overrides it or the model cannot read them.
import { LABELS, type Label, type Model, type TextPair, type Verdict } from "../model/types";
import { unpackVerdict } from "../model/verdict";
import type { GivenLabel, Labels } from "../passages/decisions";
import { identityOf } from "../prose";
import { chanceOf, verdictOn, type VerdictOptions } from "./verdict";

export interface Grounds extends VerdictOptions {
  readonly labels?: Labels;
}

export interface Ruling extends Verdict {
  /** How likely it is that `label` holds. */
  readonly confidence: number;
  /** `unread` is for text that the model cannot judge, such as another language, where only copies count. */
  readonly basis: "model" | "copy" | "label" | "unread";
  /** The pair's label in `labels.pairs`. */
  readonly labelled?: GivenLabel;
}

function certain(label: Label, basis: Ruling["basis"]): Ruling {
  return { ...unpackVerdict([...LABELS.map((one) => Number(one === label)), 0]), confidence: 1, basis };
}

export function rulingOn(model: Model, [a, b]: TextPair, grounds: Grounds = {}): Ruling {
  const [one, other] = [identityOf(a), identityOf(b)];
  const labelled = grounds.labels?.givenTo(one, other);
  if (one === other) return { ...verdictOn(model, [a, a]), confidence: 1, basis: "copy", labelled };
  if (labelled) return { ...certain(labelled === "not-same" ? "different" : labelled, "label"), labelled };
  if (![a, b].every((text) => model.understands(text) || model.isForeign(text))) return certain("different", "unread");
  const verdict = verdictOn(model, [a, b], grounds);
  // Characters tell that two texts are nearly the same, and never that they mean different things.
  if (verdict.label === "different" && [a, b].some((text) => model.isForeign(text)))
    return certain("different", "unread");
  return { ...verdict, confidence: chanceOf(verdict.label, verdict.probabilities), basis: "model" };
}
