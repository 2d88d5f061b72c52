/** Row-major. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
}

export type Weights = Readonly<Record<string, Matrix>>;

/** A row's true values are its integers times its scale. */
export interface QuantisedMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly integers: Int8Array | Int16Array;
  readonly scales: Float32Array;
}

export type QuantisedWeights = Readonly<Record<string, QuantisedMatrix>>;

export function rowOf(matrix: Matrix, row: number): Float32Array {
  return matrix.values.subarray(row * matrix.columns, (row + 1) * matrix.columns);
}

/** Spreads the values over the whole range of the integer type, and returns the scale that brings them back. */
export function quantiseRow(values: Float32Array, out: Int8Array | Int16Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]!));
  const scale = largest / (out instanceof Int8Array ? 127 : 32767);
  for (let i = 0; i < values.length; i++) out[i] = scale === 0 ? 0 : Math.floor(values[i]! / scale + 0.5);
  return scale;
}

export function quantise(matrix: Matrix, bits: 8 | 16): QuantisedMatrix {
  const { rows, columns } = matrix;
  const integers = bits === 8 ? new Int8Array(rows * columns) : new Int16Array(rows * columns);
  const scales = Float32Array.from({ length: rows }, (_, row) =>
    quantiseRow(rowOf(matrix, row), integers.subarray(row * columns, (row + 1) * columns)),
  );
  return { rows, columns, integers, scales };
}

export function dequantiseRow({ columns, integers, scales }: QuantisedMatrix, row: number, out: Float32Array): void {
  const scale = scales[row]!;
  for (let i = 0; i < columns; i++) out[i] = integers[row * columns + i]! * scale;
}

export function dequantise(quantised: QuantisedMatrix): Matrix {
  const { rows, columns } = quantised;
  const matrix = { rows, columns, values: new Float32Array(rows * columns) };
  for (let row = 0; row < rows; row++) dequantiseRow(quantised, row, rowOf(matrix, row));
  return matrix;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** Keeps a vector of zeros from dividing by zero. */
export const NORM_EPSILON = 1e-9;

export function normalise(vector: Float32Array): void {
  const factor = 1 / Math.sqrt(dot(vector, vector) + NORM_EPSILON);
  for (let i = 0; i < vector.length; i++) vector[i]! *= factor;
}

export function softmax(values: Float32Array | Float64Array | number[]): void {
  let largest = -Infinity;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, values[i]!);
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] = Math.exp(values[i]! - largest);
  for (let i = 0; i < values.length; i++) values[i]! /= sum;
}

/** Keeps the log odds of a sure verdict within what a few labels can overturn. */
const ODDS_FLOOR = 1e-3;

export function logOdds(probability: number, floor: number = ODDS_FLOOR): number {
  return Math.log((probability + floor) / (1 - probability + floor));
}

/** The sum of the inputs, each times the weight of its name. */
export function weighed(weights: Readonly<Record<string, number>>, inputs: Readonly<Record<string, number>>): number {
  return Object.entries(inputs).reduce((sum, [name, value]) => sum + weights[name]! * value, 0);
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
