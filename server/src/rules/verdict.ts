// The verdict on two bare texts, as the findings have it. Every command that judges a pair asks here.
import type { Model, TextPair, Verdict } from "../model/types";
import { unpackVerdict } from "../model/verdict";
import { identityOf } from "../prose";
import { differenceOf } from "../text";

/** A copy is the same whatever the model thinks, and sentences whose facts clash are not. */
export function verdictOn(model: Model, [a, b]: TextPair): Verdict {
  if (identityOf(a) === identityOf(b)) return unpackVerdict([1, 0, 0, 0, 0, model.judge([[a, a]])[0]!.stock]);
  const { label, probabilities, stock } = model.verify([[{ text: a }, { text: b }]])[0]!;
  if (!differenceOf(a, b).clashes) return { label, probabilities, stock };
  const { same, overlap, conflict, parallel, different } = probabilities;
  return unpackVerdict([0, 0, same + overlap + conflict, parallel, different, stock]);
}
