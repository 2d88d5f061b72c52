// The verdict on two bare texts, as the findings have it. Every command that judges a pair asks here.
import type { Model, Notion, TextPair, Verdict } from "../model/types";
import { unpackVerdict } from "../model/verdict";
import { identityOf } from "../prose";
import { clashFor, tunedVerdict, type Judged } from "./notion";

/** A copy is the same whatever the model thinks, and sentences whose facts clash are not. */
export function verdictFrom(judged: Judged, notion: Notion | undefined): Verdict {
  const [a, b] = judged.texts;
  const { probabilities, stock } = judged.opinion;
  if (identityOf(a) === identityOf(b)) return unpackVerdict([1, 0, 0, 0, 0, stock]);
  if (!clashFor(notion, judged.texts)) return tunedVerdict(notion, judged);
  const { same, overlap, conflict, parallel, different } = probabilities;
  return unpackVerdict([0, 0, same + overlap + conflict, parallel, different, stock]);
}

export function verdictOn(model: Model, [a, b]: TextPair): Verdict {
  const isCopy = identityOf(a) === identityOf(b);
  const opinion = model.verify([[{ text: a }, { text: isCopy ? a : b }]], isCopy ? Infinity : undefined)[0]!;
  return verdictFrom({ texts: [a, b], opinion }, model.notion);
}
