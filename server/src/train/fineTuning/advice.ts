import { InputError } from "../../errors";
import { Random } from "../random";
import { splitIntoFolds } from "../split";
import type { LabelledPair } from "./types";

const MIN_PAIRS = 20;
const MIN_OF_EACH_CLASS = 5;

/** How many more labels training needs: in all, that are `same`, and that are neither that nor `overlap`. */
export function lackingIn(pairs: readonly Pick<LabelledPair, "label">[]): Record<"all" | "same" | "others", number> {
  return {
    all: MIN_PAIRS - pairs.length,
    same: MIN_OF_EACH_CLASS - pairs.filter(({ label }) => label === "same").length,
    others: MIN_OF_EACH_CLASS - pairs.filter(({ label }) => label !== "same" && label !== "overlap").length,
  };
}

/** What to label next, or undefined when there is enough both to train and to test. */
export function adviceOn(pairs: readonly Pick<LabelledPair, "label">[]): string | undefined {
  const { all, same, others } = lackingIn(pairs);
  const wanted = [
    same > 0 && `${same} more that say the same thing ("same")`,
    others > 0 && `${others} more that only look alike ("not-same")`,
    all > 0 && `${all} more in all`,
  ].filter(Boolean);
  if (wanted.length === 0) return undefined;
  return (
    `Too few labelled pairs to fine-tune: ${pairs.length}, of which ${MIN_OF_EACH_CLASS - same} "same". Label at least ${wanted.join(", and ")}. ` +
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
