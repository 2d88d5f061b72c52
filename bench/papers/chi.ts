// Chi and Zhang 2018: entailment against contradiction on SNLI.
import { readTable } from "../../models/recipe/data";
import type { Weights } from "../../server/src/model/matrix";
import { Random } from "../../server/src/train/random";
import { assess, type Pair, type Settings, textsOf } from "./experiment";
import { type Lexicon, lexiconOf, readGlove, wordsOf } from "./glove";
import { PROBE_TEXTS } from "./probes";
import { weightsOf } from "./runs";
import { type ConfigurationName, type System, systemOf } from "./systems";

interface Row {
  readonly configuration: ConfigurationName;
  /** Trained on the Disorder Set: the same pairs with their words shuffled. */
  readonly disorder?: boolean;
  /** Of the training pairs. */
  readonly share?: number;
  readonly paper?: readonly [accuracy: string, error: string];
}

interface Data extends Record<"training" | "tenth" | "validation" | "test", readonly Pair[]> {
  readonly lexicon: Lexicon;
}

export const CHI_ROWS = {
  "chi-baseline": { configuration: "chi-baseline", paper: ["81.9", "0.134"] },
  "chi-bilstm": { configuration: "chi-bilstm", paper: ["79.5", "0.154"] },
  "chi-dense": { configuration: "chi-dense", paper: ["85.5", "0.111"] },
  "chi-attention": { configuration: "chi-attention", paper: ["81.4", "0.137"] },
  "chi-final": { configuration: "chi-final", paper: ["86.1", "0.103"] },
  "chi-judge": { configuration: "chi-judge" },
  "chi-baseline-disorder": { configuration: "chi-baseline", disorder: true, paper: ["81.0", "0.140"] },
  "chi-final-disorder": { configuration: "chi-final", disorder: true, paper: ["84.8", "0.111"] },
  "chi-final-half": { configuration: "chi-final", share: 1 / 2 },
  "chi-final-quarter": { configuration: "chi-final", share: 1 / 4 },
  "chi-final-eighth": { configuration: "chi-final", share: 1 / 8 },
} satisfies Record<string, Row>;

export type ChiRow = keyof typeof CHI_ROWS;

export const CHI_HEADER = ["Row", "Paper", "Random tenth", "SNLI test", "MSE, paper", "MSE, tenth", "MSE, test"];

/** The paper names no learning rate and no number of epochs. */
const SETTINGS: Settings = {
  seed: 1,
  epochs: 6,
  patience: Infinity,
  batchSize: 64,
  learningRate: 0.005,
  clipNorm: 1,
  l2: 0.0001,
  dropout: { input: 0, recurrent: 0.2, dense: 0 },
};

function readSnli(split: string): Pair[] {
  return readTable<{ a: string; b: string; label: string }>(`public/snli/${split}`)
    .filter(({ label }) => label !== "neutral")
    .map(({ a, b, label }) => ({ a, b, label: Number(label === "entailment") }));
}

function readData(): Data {
  const [pairs, validation, test] = [new Random(1).shuffled(readSnli("train")), readSnli("dev"), readSnli("test")];
  const texts = [...textsOf([...pairs, ...validation, ...test]), ...PROBE_TEXTS];
  const tenth = Math.round(pairs.length / 10);
  const lexicon = lexiconOf(texts, readGlove("glove.6B.50d"));
  return { training: pairs.slice(tenth), tenth: pairs.slice(0, tenth), validation, test, lexicon };
}

let data: Data | undefined;

function withShuffledWords(pairs: readonly Pair[]): Pair[] {
  const random = new Random(1);
  const shuffle = (text: string): string => random.shuffled(wordsOf(text)).join(" ");
  return pairs.map(({ a, b, label }) => ({ a: shuffle(a), b: shuffle(b), label }));
}

export async function trainChi(name: ChiRow): Promise<{ system: System; weights: Weights }> {
  const { configuration, disorder, share = 1 }: Row = CHI_ROWS[name];
  const { lexicon, validation, training: all } = (data ??= readData());
  const system = systemOf(configuration, lexicon);
  const pairs = all.slice(0, Math.round(share * all.length));
  const training = disorder ? withShuffledWords(pairs) : pairs;
  return { system, weights: await weightsOf(name, { system, training, validation, settings: SETTINGS }) };
}

export async function chiCells(name: ChiRow): Promise<string[]> {
  const { system, weights } = await trainChi(name);
  const { paper = ["–", "–"] }: Row = CHI_ROWS[name];
  const results = [data!.tenth, data!.test].map((pairs) => assess(system, weights, pairs));
  return [
    `\`${name}\``,
    paper[0],
    ...results.map(({ score }) => score.toFixed(1)),
    paper[1],
    ...results.map(({ loss }) => loss.toFixed(3)),
  ];
}
