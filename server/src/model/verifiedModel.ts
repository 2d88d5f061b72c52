import { KernelModel, verdictOf } from "./kernelModel";
import { modelId } from "./manifest";
import { sigmoid } from "./matrix";
import type { StoredModel } from "./modelFile";
import type { Resolved } from "./tunedFile";
import {
  HIDDEN_UNITS,
  LABELS,
  type Model,
  type Notion,
  type Opinion,
  type Ranker,
  type Side,
  type SidePair,
  type TextPair,
} from "./types";
import { chanceOfRepeat, movedAsJudge } from "./verdict";
import { VerifierNetwork } from "./verifier/network";

/** What ships beside the Siamese model, and serves a tuned one too. */
export interface SecondStage {
  readonly ranker: Ranker;
  /** Called at the first need, which a run from the cache never has. */
  readonly readVerifier: () => Uint8Array;
  /** The shipped Siamese model, unless that is the one in use. */
  readonly base?: StoredModel;
}

/** The judge rules a pair out below this. None of the development pool's worthwhile pairs is that low. */
export const MIN_CHANCE = 0.03;
/** The verifier's outputs after those of a verdict. */
const [WORTH, CHANGES, ANSWERS] = [LABELS.length + 1, LABELS.length + 2, LABELS.length + 3];

/** The shipped judge's units seldom pass 50. */
function inBytes(hidden: Float32Array): number[] {
  return Array.from(hidden.subarray(0, HIDDEN_UNITS), (unit) => Math.min(255, Math.round(4 * unit)));
}

function inOrder([a, b]: SidePair): SidePair {
  const keyOf = ({ text, heading = "", before = "" }: Side): string => `${text}\n${heading}\n${before}`;
  return keyOf(a) <= keyOf(b) ? [a, b] : [b, a];
}

/** The Siamese model with the verifier's second opinion. */
export class VerifiedModel extends KernelModel implements Model {
  readonly ranker: Ranker;
  readonly notion: Notion | undefined;
  readonly judgeId: string;
  readonly isOutdated: boolean;
  private readonly base: KernelModel | undefined;
  private network: VerifierNetwork | undefined;

  constructor(
    stored: StoredModel,
    private readonly stage: SecondStage,
    { id, notion, isOutdated }: Resolved,
  ) {
    super(stored, id);
    [this.notion, this.judgeId, this.isOutdated] = [notion, modelId(stored.manifest), isOutdated];
    this.ranker = stage.ranker;
    this.base = stage.base && new KernelModel(stage.base);
  }

  verify(pairs: readonly SidePair[], minChance: number = MIN_CHANCE): Opinion[] {
    const texts = pairs.map(([a, b]): TextPair => [a.text, b.text]);
    const bases = this.base?.judge(texts);
    const judged = this.mapJudged(texts, ({ logits, hidden }) => [verdictOf(logits), inBytes(hidden)] as const);
    return judged.map(([first, hidden], at) => {
      if (chanceOfRepeat(first) < minChance) return { ...first, worth: 0, hidden };
      const logits = this.logitsOn(inOrder(pairs[at]!));
      const second = { ...verdictOf(logits), worth: sigmoid(logits[WORTH]!), changes: sigmoid(logits[CHANGES]!) };
      return { ...second, ...(bases && movedAsJudge(second, bases[at]!, first)), hidden };
    });
  }

  answers(query: string, place: Side): number | undefined {
    if (this.isForeign(query) || this.isForeign(place.text)) return undefined;
    return this.logitsOn([{ text: query }, place])[ANSWERS];
  }

  private logitsOn(sides: SidePair): number[] {
    this.network ??= new VerifierNetwork(this.stage.readVerifier());
    return this.network.logits(this.network.reader.read(...sides));
  }
}
