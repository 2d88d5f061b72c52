import type { SiameseModel } from "../model/types";

const MOST_REMEMBERED = 20_000;

export interface Vector {
  readonly values: Int8Array;
  readonly norm: number;
}

const remembered = new WeakMap<SiameseModel, Map<string, Vector>>();

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

export function vectorsOf(model: SiameseModel, texts: readonly string[]): Vector[] {
  const all = model.embed(texts);
  return texts.map((_, at) => {
    const values = all.slice(at * model.width, (at + 1) * model.width);
    return { values, norm: Math.sqrt(dot(values, values)) };
  });
}

/** What the encoder makes of each word alone, which tells that "removed" is near "deleted". */
export function vectorsOfWords(model: SiameseModel, words: readonly string[]): Vector[] {
  let known = remembered.get(model);
  if (!known || known.size > MOST_REMEMBERED) remembered.set(model, (known = new Map<string, Vector>()));
  const keys = words.map((word) => word.toLowerCase());
  const unknown = [...new Set(keys)].filter((key) => !known.has(key));
  vectorsOf(model, unknown).forEach((vector, at) => known.set(unknown[at]!, vector));
  return keys.map((key) => known.get(key)!);
}

export function cosineOf(a: Vector, b: Vector): number {
  return dot(a.values, b.values) / (a.norm * b.norm || 1);
}
