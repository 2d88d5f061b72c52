import { InputError } from "../../errors";
import { Random } from "../random";
import { splitIntoFolds } from "../split";
import type { LabelledPair } from "./types";

export const MIN_PAIRS = 20;
export const MIN_OF_EACH_CLASS = 5;

/** What to label next, or undefined when there is enough both to train and to test. */
export function adviceOn(pairs: readonly Pick<LabelledPair, "label">[]): string | undefined {
  const same = pairs.filter(({ label }) => label === "same").length;
  const others = pairs.filter(({ label }) => label !== "same" && label !== "overlap").length;
  const wanted = [
    same < MIN_OF_EACH_CLASS && `${MIN_OF_EACH_CLASS - same} more that say the same thing ("same")`,
    others < MIN_OF_EACH_CLASS && `${MIN_OF_EACH_CLASS - others} more that only look alike ("not-same")`,
    pairs.length < MIN_PAIRS && `${MIN_PAIRS - pairs.length} more in all`,
  ].filter(Boolean);
  if (wanted.length === 0) return undefined;
  return (
    `Too few labelled pairs to fine-tune: ${pairs.length}, of which ${same} "same". Label at least ${wanted.join(", and ")}. ` +
    "Pairs that the model gets wrong teach it most."
  );
}

/** The smallest comes first, since shared sentences can swell one fold, which is then better spent on training. */
export function foldsOf<Pair extends LabelledPair>(pairs: readonly Pair[], count: number, seed: number): Pair[][] {
  const folds = splitIntoFolds(pairs, count, new Random(seed));
  if (folds.some((fold) => fold.length === 0)) {
    throw new InputError(
      "Nearly all pairs share a sentence, so none can be held out. Label pairs of other sentences too.",
    );
  }
  return folds.sort((a, b) => a.length - b.length);
}
