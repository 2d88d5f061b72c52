import { type Dimensions, EMBEDDING_TABLE, encoderShapes, judgeShapes, type Shapes } from "./architecture";
import { type Manifest, MODEL_FORMAT, parseManifest, sha256 } from "./manifest";
import { dequantise, quantise, type QuantisedMatrix, type QuantisedWeights, type Weights } from "./matrix";
import { readTensors, type Tensor, writeTensors } from "./safetensors";
import type { Thresholds } from "./types";

/** A whole Siamese model. */
export interface ModelFiles {
  readonly manifest: string;
  readonly encoder: Uint8Array;
  readonly judge: Uint8Array;
}

export interface StoredModel {
  readonly manifest: Manifest;
  readonly vocabulary: readonly string[];
  readonly weights: QuantisedWeights;
}

/** A model in full precision, as the trainer holds it. */
export interface TrainableModel {
  readonly name: string;
  readonly dimensions: Dimensions;
  readonly thresholds: Thresholds;
  readonly vocabulary: readonly string[];
  readonly weights: Weights;
}

const VOCABULARY = "vocabulary";

function quantisedTensors(weights: Weights, shapes: Shapes): Map<string, Tensor> {
  const tensors = new Map<string, Tensor>();
  for (const name of Object.keys(shapes)) {
    const { rows, columns, integers, scales } = quantise(weights[name]!, name === EMBEDDING_TABLE ? 8 : 16);
    tensors.set(name, { shape: [rows, columns], data: integers });
    tensors.set(`${name}.scales`, { shape: [rows], data: scales });
  }
  return tensors;
}

function packEncoder({ weights, dimensions, vocabulary }: TrainableModel): Uint8Array {
  const pieces = new TextEncoder().encode(vocabulary.join("\n"));
  const tensors = quantisedTensors(weights, encoderShapes(dimensions));
  return writeTensors(tensors.set(VOCABULARY, { shape: [pieces.length], data: pieces }));
}

/** Pass the `encoder` file of a model whose encoder was not trained, to keep it the same to the byte. */
export function packModel(model: TrainableModel, encoder: Uint8Array = packEncoder(model)): ModelFiles {
  const { name, dimensions, thresholds, weights } = model;
  const judge = writeTensors(quantisedTensors(weights, judgeShapes(dimensions)));
  const checksums = { encoder: sha256(encoder), judge: sha256(judge) };
  const manifest: Manifest = { format: MODEL_FORMAT, name, dimensions, thresholds, sha256: checksums };
  return { manifest: `${JSON.stringify(manifest, null, 2)}\n`, encoder, judge };
}

function readMatrices(tensors: ReadonlyMap<string, Tensor>, shapes: Shapes): Record<string, QuantisedMatrix> {
  const matrices: Record<string, QuantisedMatrix> = {};
  for (const [name, [rows, columns]] of Object.entries(shapes)) {
    const integers = tensors.get(name)?.data;
    const scales = tensors.get(`${name}.scales`)?.data;
    const hasIntegers = integers instanceof Int8Array || integers instanceof Int16Array;
    if (!hasIntegers || integers.length !== rows * columns || !(scales instanceof Float32Array)) {
      throw new Error(`the weights "${name}" are missing or have the wrong shape`);
    }
    if (scales.length !== rows || !scales.every(Number.isFinite)) throw new Error(`"${name}" has invalid scales`);
    matrices[name] = { rows, columns, integers, scales };
  }
  return matrices;
}

/** Throws an error that says what is wrong with the files. */
export function unpackModel(files: ModelFiles): StoredModel {
  const manifest = parseManifest(files.manifest);
  for (const part of ["encoder", "judge"] as const) {
    if (sha256(files[part]) !== manifest.sha256[part]) throw new Error(`the ${part} does not match its checksum`);
  }
  const encoder = readTensors(files.encoder);
  const vocabulary = new TextDecoder().decode(encoder.get(VOCABULARY)?.data).split("\n");
  if (vocabulary.length !== manifest.dimensions.vocabulary) throw new Error("the vocabulary has the wrong size");
  const weights = {
    ...readMatrices(encoder, encoderShapes(manifest.dimensions)),
    ...readMatrices(readTensors(files.judge), judgeShapes(manifest.dimensions)),
  };
  return { manifest, vocabulary, weights };
}

export function toTrainable({ manifest, vocabulary, weights }: StoredModel): TrainableModel {
  const { name, dimensions, thresholds } = manifest;
  const full = Object.fromEntries(Object.entries(weights).map(([key, matrix]) => [key, dequantise(matrix)]));
  return { name, dimensions, thresholds, vocabulary, weights: full };
}
