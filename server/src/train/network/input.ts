import type { Tensor } from "@tensorflow/tfjs-core";
import { EMBEDDING_TABLE } from "../../model/architecture";
import { MARK_COUNT, type Tokens } from "../../model/tokenizer";
import { tf } from "../backend";
import { linear } from "./layers";
import type { Lookup, Pass } from "./pass";

/** Sentences padded on the right to one length. */
export interface SentenceBatch {
  readonly sentences: readonly Tokens[];
  readonly time: number;
  readonly lookup: Lookup;
}

export function batchOf(sentences: readonly Tokens[]): SentenceBatch {
  const time = Math.max(...sentences.map(({ ids }) => ids.length));
  const rows = new Int32Array(sentences.length * time).fill(-1);
  sentences.forEach(({ ids }, i) => rows.set(ids, i * time));
  return { sentences, time, lookup: { table: EMBEDDING_TABLE, rows } };
}

/** [batch, time]: 1 for a piece, 0 for padding. */
export function maskOf({ sentences, time, lookup }: SentenceBatch): Tensor {
  const mask = Float32Array.from(lookup.rows, (row) => Number(row >= 0));
  return tf.tensor(mask, [sentences.length, time]);
}

/** For each position, a number that is equal where the piece and its marks are. */
export function pieceKeysOf({ sentences, time }: SentenceBatch): Int32Array {
  const keys = new Int32Array(sentences.length * time).fill(-1);
  sentences.forEach(({ ids, marks }, i) =>
    ids.forEach((id, t) => (keys[i * time + t] = (id << MARK_COUNT) | marks[t]!)),
  );
  return keys;
}

/** -> [batch, time, width] */
export type InputFeatures = (pass: Pass, batch: SentenceBatch) => Tensor;

/** A piece's embedding plus a learned vector for each of its marks. */
export const markedEmbeddings: InputFeatures = (pass, { sentences, time }) => {
  const flags = new Float32Array(sentences.length * time * MARK_COUNT);
  sentences.forEach(({ marks }, i) =>
    marks.forEach((bits, t) => {
      for (let bit = 0; bit < MARK_COUNT; bit++) flags[(i * time + t) * MARK_COUNT + bit] = (bits >> bit) & 1;
    }),
  );
  const marks = linear(tf.tensor(flags, [sentences.length * time, MARK_COUNT]), pass.weight("marks"));
  return tf.reshape(tf.add(pass.weight(EMBEDDING_TABLE), marks), [sentences.length, time, -1]);
};
