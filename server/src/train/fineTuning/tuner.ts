import { encoderShapes, judgeShapes } from "../../model/architecture";
import { KernelModel, verdictOf } from "../../model/kernelModel";
import type { Weights } from "../../model/matrix";
import { scoredRows } from "../../model/metrics";
import { type ModelFiles, packModel, toTrainable, type TrainableModel, unpackModel } from "../../model/modelFile";
import { LABELS, type TextPair } from "../../model/types";
import { batchesByLength } from "../batching";
import { calibrate, fitOffset, withCalibration } from "../calibration";
import type { DeepLayers } from "../choices";
import type { Batch } from "../gradients";
import type { Target } from "../losses";
import { SAYONCE } from "../network/network";
import { bothSides, pairBatch, type PairExample, pairLength, type SentenceExample, verdictLoss } from "../objectives";
import type { TrainingSettings, TrainingTask } from "../trainer";
import { logLoss } from "./assessment";
import { encodeFrozen } from "./frozenEncoder";
import { REHEARSAL } from "./rehearsal";
import type { HyperParameters, LabelledPair } from "./types";

const BATCH_SIZE = 16;
const STOCK_WEIGHT = 0.3;
/** The encoder's vectors also find the candidates, so it moves gently and is held to what it gave before. */
const ENCODER_RATE = 0.5;
const ENCODER_DISTILLATION_WEIGHT = 2;
const PATIENCE = 3;
/** The workspace's own pairs are like the labelled ones, so their old scores hold back what the labels teach. */
const CANDIDATE_WEIGHT = 0.5;

interface Example extends PairExample {
  readonly texts: TextPair;
}

export function targetOf({ label, stock }: LabelledPair, weight = 1): Target {
  const oneOf = label === "not-same" ? LABELS.filter((other) => other !== "same") : [label];
  return { label: { oneOf }, stock: stock === undefined ? undefined : Number(stock), weight };
}

export function textsOf(pairs: readonly LabelledPair[]): TextPair[] {
  return pairs.map(({ a, b }) => [a, b]);
}

/** Turns labelled pairs into work for the trainer, starting from one base model. */
export class Tuner {
  readonly baseModel: KernelModel;
  private readonly base: TrainableModel;
  private readonly sentences = new Map<string, SentenceExample>();
  private readonly replay: readonly { readonly texts: TextPair; readonly logits: number[]; readonly weight: number }[];

  constructor(
    private readonly baseFiles: ModelFiles,
    private readonly layers: DeepLayers,
    candidates: readonly TextPair[],
  ) {
    const stored = unpackModel(baseFiles);
    this.baseModel = new KernelModel(stored);
    this.base = toTrainable(stored);
    const replay = [...candidates, ...REHEARSAL];
    this.replay = this.baseModel
      .logits(replay)
      .map((logits, i) => ({ texts: replay[i]!, logits, weight: i < candidates.length ? CANDIDATE_WEIGHT : 1 }));
  }

  get baseWeights(): Weights {
    return this.base.weights;
  }

  pack(weights: Weights): ModelFiles {
    const model = { ...this.base, name: `${this.base.name.replace(/-tuned$/, "").slice(0, 58)}-tuned`, weights };
    return packModel(model, this.layers === "judge" ? this.baseFiles.encoder : undefined);
  }

  run(weights: Weights): KernelModel {
    return new KernelModel(unpackModel(this.pack(weights)));
  }

  settings({ learningRate, pull, dropout }: HyperParameters, epochs: number, seed: number): TrainingSettings {
    const { dimensions } = this.base;
    const rates = (shapes: object, rate: number): [string, number][] => Object.keys(shapes).map((name) => [name, rate]);
    const encoderRates = this.layers === "all" ? rates(encoderShapes(dimensions), ENCODER_RATE * learningRate) : [];
    return {
      seed,
      epochs,
      patience: PATIENCE,
      learningRates: Object.fromEntries([...encoderRates, ...rates(judgeShapes(dimensions), learningRate)]),
      clipNorm: 1,
      l2: pull,
      dropout: { input: dropout / 2, recurrent: dropout / 2, dense: dropout },
    };
  }

  task(training: readonly LabelledPair[], validation: readonly LabelledPair[], replayWeight: number): TrainingTask {
    const examples = this.labelled(training);
    // A team may be stricter or more lenient all round. Left to gradient descent, that alone would bend the weights.
    const offset = fitOffset(this.baseModel.logits(textsOf(training)), examples);
    const start = withCalibration(this.base.weights, offset);
    return {
      weights: start,
      anchor: start,
      batches: (random) => {
        const drawn = random.shuffled(this.replay).slice(0, examples.length);
        const replay = drawn.map(({ texts, logits, weight }) => {
          const { probabilities, stock } = verdictOf(calibrate(logits, offset));
          const label = { probabilities: LABELS.map((one) => probabilities[one]) };
          return this.example(texts, { label, stock, weight: weight * replayWeight });
        });
        const mixed = [...examples, ...replay];
        return batchesByLength(mixed, BATCH_SIZE, pairLength, random).map((batch) => this.batch(batch));
      },
      validate:
        validation.length === 0
          ? undefined
          : (weights) => {
              const scores = this.run(weights)
                .judge(textsOf(validation))
                .map(({ probabilities }) => probabilities.same);
              // Average precision on a few pairs jumps about, and the loss does not.
              const loss = logLoss(
                scoredRows(
                  validation.map(({ label }) => label),
                  scores,
                ),
              );
              return { loss, score: -loss };
            },
    };
  }

  /** The rarer class counts for more, by the square root of its rarity. `stock` stays as it was unless it is labelled. */
  private labelled(pairs: readonly LabelledPair[]): Example[] {
    const sameShare = pairs.filter(({ label }) => label === "same").length / pairs.length;
    const texts = textsOf(pairs);
    return this.baseModel.judge(texts).map(({ stock }, i) => {
      const pair = pairs[i]!;
      const target = targetOf(pair, Math.sqrt(0.5 / (pair.label === "same" ? sameShare : 1 - sameShare)));
      return this.example(texts[i]!, { ...target, stock: target.stock ?? stock });
    });
  }

  private example(texts: TextPair, target: Target): Example {
    return { ...target, texts, a: this.sentence(texts[0]), b: this.sentence(texts[1]) };
  }

  private sentence(text: string): SentenceExample {
    let sentence = this.sentences.get(text);
    if (!sentence) {
      sentence = this.baseModel.mapEncoded([[text]], ([encoding]) => ({
        tokens: encoding!.tokens,
        teacher: encoding!.vector.slice(),
      }))[0]!;
      this.sentences.set(text, sentence);
    }
    return sentence;
  }

  private batch(examples: readonly Example[]): Batch {
    if (this.layers === "all") {
      return pairBatch(SAYONCE, examples, {
        stock: STOCK_WEIGHT,
        distillation: ENCODER_DISTILLATION_WEIGHT,
        contrastive: 0,
      });
    }
    const texts = [0, 1].flatMap((side) => examples.map((example) => example.texts[side]!));
    const tokens = bothSides(examples).map((sentence) => sentence.tokens);
    return {
      loss: (pass) =>
        verdictLoss(SAYONCE.comparator(pass, encodeFrozen(this.baseModel, texts, tokens)), examples, STOCK_WEIGHT),
    };
  }
}
