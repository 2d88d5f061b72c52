import { KernelModel, verdictOf } from "./kernelModel";
import { sigmoid } from "./matrix";
import type { StoredModel } from "./modelFile";
import { LABELS, type Model, type Opinion, type Ranker, type Side, type SidePair, type TextPair } from "./types";
import { chanceOfRepeat } from "./verdict";
import { VerifierNetwork } from "./verifier/network";

/** What ships beside the Siamese model, and serves a tuned one too. */
export interface SecondStage {
  readonly ranker: Ranker;
  /** Called at the first need, which a run from the cache never has. */
  readonly readVerifier: () => Uint8Array;
  /** For a tuned model, the one that it was tuned from. */
  readonly base?: StoredModel;
}

/** The judge rules a pair out below this. None of the development pool's worthwhile pairs is that low. */
const MIN_CHANCE = 0.03;
const STOCK = LABELS.length;

function inOrder([a, b]: SidePair): SidePair {
  const keyOf = ({ text, heading = "", before = "" }: Side): string => `${text}\n${heading}\n${before}`;
  return keyOf(a) <= keyOf(b) ? [a, b] : [b, a];
}

/** The Siamese model with the verifier's second opinion. */
export class VerifiedModel extends KernelModel implements Model {
  readonly ranker: Ranker;
  private readonly base: KernelModel | undefined;
  private network: VerifierNetwork | undefined;

  constructor(
    stored: StoredModel,
    private readonly stage: SecondStage,
  ) {
    super(stored);
    this.ranker = stage.ranker;
    this.base = stage.base && new KernelModel(stage.base);
  }

  verify(pairs: readonly SidePair[], minChance: number = MIN_CHANCE): Opinion[] {
    const texts = pairs.map(([a, b]): TextPair => [a.text, b.text]);
    const bases = this.base?.logits(texts);
    return this.logits(texts).map((own, at) => {
      const first = verdictOf(own);
      if (chanceOfRepeat(first) < Math.max(MIN_CHANCE, minChance)) return { ...first, worth: 0 };
      this.network ??= new VerifierNetwork(this.stage.readVerifier());
      const second = this.network.logits(this.network.reader.read(...inOrder(pairs[at]!)));
      // What a team has taught the judge moves the verdict as far as it moved the judge's.
      const logits = own.map((logit, i) => second[i]! + (bases ? logit - bases[at]![i]! : 0));
      return { ...verdictOf(logits), worth: sigmoid(second[STOCK + 1]!) };
    });
  }
}
