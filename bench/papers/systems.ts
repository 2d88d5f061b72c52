// Each system of the two papers, as a choice of the parts that make the shipped network.
import { denseShapes, EMBEDDING_TABLE, judgeShapes, type Shapes } from "../../server/src/model/architecture";
import type { Weights } from "../../server/src/model/matrix";
import type { TrainableModel } from "../../server/src/model/modelFile";
import { Tokenizer, type Tokens } from "../../server/src/model/tokenizer";
import { alignmentJudge } from "../../server/src/train/network/alignmentJudge";
import { unit } from "../../server/src/train/network/layers";
import { type Network, SAYONCE } from "../../server/src/train/network/network";
import { additiveAttention } from "../../server/src/train/network/pooling";
import { lstm } from "../../server/src/train/network/recurrent";
import type { Lexicon } from "./glove";
import { BINARY, GRADED, type Output } from "./outputs";
import {
  denseOverBoth,
  denseOverDifference,
  flaggedWordVectors,
  lastState,
  manhattan,
  withFinalBackwardState,
  wordVectors,
} from "./parts";

export interface System {
  readonly network: Network;
  readonly output: Output;
  readonly tokenize: (text: string) => Tokens;
  /** The weights that start at random. */
  readonly shapes: Shapes;
  /** The weights that start trained. The embedding table stays frozen. */
  readonly pretrained: Weights;
}

export interface Configuration {
  readonly sharedWordFlag?: boolean;
  readonly bidirectional?: boolean;
  readonly attention?: boolean;
  readonly comparator: keyof typeof COMPARATORS;
  readonly output: Output;
}

const UNITS = 50;
const HIDDEN = 100;

function twoLayerShapes(width: number, outputs: number): Shapes {
  return { ...denseShapes("hidden", 2 * width, HIDDEN), ...denseShapes("output", HIDDEN, outputs) };
}

function alignmentShapes(width: number, outputs: number): Shapes {
  return {
    ...judgeShapes({ vocabulary: 0, width, attention: width, comparison: UNITS, gist: UNITS, hidden: HIDDEN }),
    ...denseShapes("judge.output", HIDDEN, outputs),
  };
}

const COMPARATORS = {
  manhattan: { part: manhattan, shapes: (): Shapes => ({}) },
  dense: { part: denseOverBoth, shapes: twoLayerShapes },
  difference: { part: denseOverDifference, shapes: twoLayerShapes },
  judge: { part: alignmentJudge, shapes: alignmentShapes },
};

export const CONFIGURATIONS = {
  "chi-baseline": { comparator: "manhattan", output: BINARY },
  "chi-bilstm": { bidirectional: true, comparator: "manhattan", output: BINARY },
  "chi-dense": { comparator: "dense", output: BINARY },
  "chi-attention": { attention: true, comparator: "manhattan", output: BINARY },
  "chi-final": { attention: true, comparator: "dense", output: BINARY },
  "chi-judge": { attention: true, comparator: "judge", output: BINARY },
  "zhang-lstm": { sharedWordFlag: true, comparator: "difference", output: GRADED },
  "zhang-lstm-attention": { sharedWordFlag: true, attention: true, comparator: "difference", output: GRADED },
  "zhang-bilstm": { sharedWordFlag: true, bidirectional: true, comparator: "difference", output: GRADED },
  "zhang-bilstm-attention": {
    sharedWordFlag: true,
    bidirectional: true,
    attention: true,
    comparator: "difference",
    output: GRADED,
  },
} satisfies Record<string, Configuration>;

export type ConfigurationName = keyof typeof CONFIGURATIONS;

export function systemOf(name: ConfigurationName, { table, tokenize }: Lexicon): System {
  const { sharedWordFlag, bidirectional, attention, comparator, output }: Configuration = CONFIGURATIONS[name];
  const directions = bidirectional ? (["forward", "backward"] as const) : (["forward"] as const);
  const width = UNITS * directions.length;
  const shapes: Shapes[] = [
    ...directions.map((direction): Shapes => ({
      ...denseShapes(`${direction}.input`, table.columns + (sharedWordFlag ? 1 : 0), 4 * UNITS),
      [`${direction}.recurrent`]: [UNITS, 4 * UNITS],
    })),
    attention ? { ...denseShapes("attention", width, width), "attention.context": [width, 1] } : {},
    COMPARATORS[comparator].shapes(width, output.logits),
  ];
  return {
    network: {
      input: sharedWordFlag ? flaggedWordVectors : wordVectors,
      recurrence: bidirectional && !attention ? withFinalBackwardState(lstm(directions)) : lstm(directions),
      pooling: attention ? additiveAttention : lastState,
      // The judge expects unit vectors.
      projection: (_pass, pooled) => (comparator === "judge" ? unit(pooled) : pooled),
      comparator: COMPARATORS[comparator].part,
    },
    output,
    tokenize,
    shapes: Object.fromEntries(shapes.flatMap((part) => Object.entries(part))),
    pretrained: { [EMBEDDING_TABLE]: table },
  };
}

/** A trained Sayonce model whose last layer gives way to a new one for the six grades. */
export function gradingSystemOf({ vocabulary, dimensions, weights }: TrainableModel): System {
  const tokenizer = new Tokenizer(vocabulary);
  return {
    network: SAYONCE,
    output: GRADED,
    tokenize: (text) => tokenizer.tokenize(text),
    shapes: denseShapes("judge.output", dimensions.hidden, GRADED.logits),
    pretrained: weights,
  };
}
