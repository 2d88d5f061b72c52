import { BATCH_PIECES, BATCH_SENTENCES, Encoder, type Encoding } from "./encoder";
import { explainWords } from "./explain";
import { Judge, type Judgement } from "./judge";
import { Kernels } from "./kernels";
import { languageOf } from "./language";
import { modelId } from "./manifest";
import { dot, quantiseRow, sigmoid, softmax } from "./matrix";
import { packModel, type StoredModel, type TrainableModel, unpackModel } from "./modelFile";
import { Tokenizer, type Tokens } from "./tokenizer";
import { type Explanation, LABELS, type SiameseModel, type TextPair, type Thresholds, type Verdict } from "./types";
import { unpackVerdict } from "./verdict";

/** Holds every buffer of a model of the largest dimensions that a manifest allows, in proportion to its width. */
const RESERVED_BYTES_PER_UNIT = 256 * 1024;

export function verdictOf(logits: ArrayLike<number>): Verdict {
  const shares = LABELS.map((_, i) => logits[i]!);
  softmax(shares);
  return unpackVerdict([...shares, sigmoid(logits[LABELS.length]!)]);
}

interface Parts {
  readonly tokenizer: Tokenizer;
  readonly encoder: Encoder;
  readonly comparator: Judge;
}

function partsOf({ manifest: { dimensions }, vocabulary, weights }: StoredModel): Parts {
  const kernels = new Kernels(RESERVED_BYTES_PER_UNIT * Math.max(256, dimensions.width));
  return {
    tokenizer: new Tokenizer(vocabulary),
    encoder: new Encoder(kernels, weights, dimensions),
    comparator: new Judge(kernels, weights, dimensions),
  };
}

/** The model, run on the WebAssembly kernels. */
export class KernelModel implements SiameseModel {
  readonly id: string;
  readonly encoderHash: string;
  readonly width: number;
  readonly thresholds: Thresholds;
  private parts: Parts | undefined;

  constructor(
    private readonly stored: StoredModel,
    id: string = modelId(stored.manifest),
  ) {
    const { manifest } = stored;
    this.id = id;
    this.encoderHash = manifest.sha256.encoder;
    this.width = manifest.dimensions.width;
    this.thresholds = manifest.thresholds;
  }

  get tokenizer(): Tokenizer {
    return this.built.tokenizer;
  }

  /** At the first need, which a run with nothing changed never has. */
  private get built(): Parts {
    return (this.parts ??= partsOf(this.stored));
  }

  /** The model as it will be once it is saved. */
  static quantised(model: TrainableModel, encoderFile?: Uint8Array): KernelModel {
    return new KernelModel(unpackModel(packModel(model, encoderFile)));
  }

  understands(text: string): boolean {
    const tokens = this.tokenizer.tokenize(text);
    return !tokens.truncated && languageOf(tokens, this.tokenizer.unknownId) === "english";
  }

  isForeign(text: string): boolean {
    return languageOf(this.tokenizer.tokenize(text), this.tokenizer.unknownId) === "foreign";
  }

  embed(texts: readonly string[]): Int8Array {
    const { width } = this;
    const vectors = new Int8Array(texts.length * width);
    const items = texts.map((text) => [text]);
    this.mapEncoded(items, ([encoding], i) =>
      quantiseRow(encoding!.vector, vectors.subarray(i * width, (i + 1) * width)),
    );
    return vectors;
  }

  judge(pairs: readonly TextPair[]): Verdict[] {
    return this.mapJudged(pairs, ({ logits }) => verdictOf(logits));
  }

  logits(pairs: readonly TextPair[]): number[][] {
    return this.mapJudged(pairs, ({ logits }) => [...logits]);
  }

  explain(textA: string, textB: string): Explanation {
    return this.mapJudged([[textA, textB]], ({ logits, alignments }, a, b) => ({
      ...verdictOf(logits),
      cosine: dot(a.vector, b.vector),
      a: explainWords(textA, a, b, alignments[0]),
      b: explainWords(textB, b, a, alignments[1]),
    }))[0]!;
  }

  /** Encodes each item's texts in one batch. `visit` must copy what it keeps. */
  mapEncoded<T>(items: readonly (readonly string[])[], visit: (encodings: Encoding[], index: number) => T): T[] {
    const results: T[] = [];
    const batch = new Map<string, Tokens>();
    let pieces = 0;
    const flush = (end: number): void => {
      const encodings = this.built.encoder.encode([...batch.values()]);
      const encodingOf = new Map([...batch.keys()].map((text, i) => [text, encodings[i]!]));
      for (let i = results.length; i < end; i++)
        results.push(
          visit(
            items[i]!.map((text) => encodingOf.get(text)!),
            i,
          ),
        );
      batch.clear();
      pieces = 0;
    };
    items.forEach((texts, index) => {
      const tokens = texts.map((text) => batch.get(text) ?? this.tokenizer.tokenize(text));
      const needed = tokens.reduce((sum, { ids }) => sum + ids.length, 0);
      if (pieces + needed > BATCH_PIECES || batch.size + texts.length > BATCH_SENTENCES) flush(index);
      texts.forEach((text, i) => {
        if (!batch.has(text)) pieces += tokens[i]!.ids.length;
        batch.set(text, tokens[i]!);
      });
    });
    flush(items.length);
    return results;
  }

  protected mapJudged<T>(
    pairs: readonly TextPair[],
    visit: (judgement: Judgement, a: Encoding, b: Encoding) => T,
  ): T[] {
    return this.mapEncoded(pairs, ([a, b]) => visit(this.built.comparator.judge(a!, b!), a!, b!));
  }
}
