// Reads what vectors.py wrote.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dot, type Matrix, rowOf } from "../../server/src/model/matrix";

export interface Teacher {
  readonly vocabulary: readonly string[];
  readonly table: Matrix;
  readonly vectors: ReadonlyMap<string, Float32Array>;
}

/** About the size of the LSTM states that embeddings are added to. */
const EMBEDDING_RMS = 0.4;

function readMatrix(path: string, rows: number): Matrix {
  const values = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
  return { rows, columns: values.length / rows, values };
}

export function readTeacher(folder: string): Teacher {
  const lines = (name: string): string[] => readFileSync(join(folder, name), "utf8").split("\n");
  const vocabulary = lines("vocabulary.txt");
  const table = readMatrix(join(folder, "table.f32"), vocabulary.length);
  const factor = EMBEDDING_RMS / Math.sqrt(dot(table.values, table.values) / table.values.length);
  const sentences = lines("sentences.txt");
  const vectors = readMatrix(join(folder, "vectors.f32"), sentences.length);
  return {
    vocabulary,
    table: { ...table, values: table.values.map((value) => value * factor) },
    vectors: new Map(sentences.map((text, row) => [text, rowOf(vectors, row)])),
  };
}
