import { createHash } from "node:crypto";
import * as v from "valibot";
import type { Dimensions } from "./architecture";
import type { Notion, Thresholds } from "./types";

/** Covers the files' layout, the tokenizer and the network's equations. */
export const MODEL_FORMAT = 1;
export const TUNED_FORMAT = 2;

/** `model.json`. */
export interface Manifest {
  readonly format: typeof MODEL_FORMAT;
  readonly name: string;
  readonly dimensions: Dimensions;
  readonly thresholds: Thresholds;
  readonly sha256: { readonly encoder: string; readonly judge: string };
}

/** The `model.json` of a fine-tuned model, which holds only what differs from the shipped one. */
export interface TunedManifest {
  readonly format: typeof TUNED_FORMAT;
  /** What shipped when it was tuned: the Siamese model's id, and a checksum of the verifier and the ranker. */
  readonly base: { readonly model: string; readonly stage: string };
  /** Of the files beside it. The others are the base's. */
  readonly sha256: Partial<Manifest["sha256"]>;
  /** Of the Siamese model, unless that is the base's. */
  readonly networks?: Manifest;
  readonly notion: Notion;
}

export function sha256(contents: Uint8Array | string): string {
  return createHash("sha256").update(contents).digest("hex");
}

export function modelId({ name, sha256: { encoder, judge } }: Manifest): string {
  return `${name}@${sha256(encoder + judge).slice(0, 12)}`;
}

function between(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

function steps(min: number, max: number, step: number): v.GenericSchema<number> {
  return v.pipe(between(min, max), v.multipleOf(step));
}

const probability = between(0, 1);
const checksum = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

// A workspace can bring its own model, so sizes are bounded before anything is allocated for them.
const MANIFEST = v.looseObject({
  format: v.literal(MODEL_FORMAT),
  name: v.pipe(v.string(), v.regex(/^[\w.+-]{1,64}$/)),
  dimensions: v.looseObject({
    vocabulary: steps(1, 250_000, 1),
    width: steps(64, 1024, 64),
    attention: steps(8, 1024, 8),
    comparison: steps(8, 512, 8),
    gist: steps(8, 1024, 8),
    hidden: steps(8, 1024, 8),
  }),
  thresholds: v.looseObject({
    same: v.looseObject({ low: probability, normal: probability, high: probability }),
    stock: probability,
    hamming: steps(0, 1024, 1),
    cosine: between(-1, 1),
  }),
  sha256: v.looseObject({ encoder: checksum, judge: checksum }),
});
const lean = v.record(v.string(), between(-1e6, 1e6));
const TUNED_MANIFEST = v.looseObject({
  format: v.literal(TUNED_FORMAT),
  base: v.looseObject({ model: v.string(), stage: v.string() }),
  sha256: v.looseObject({ encoder: v.optional(checksum), judge: v.optional(checksum) }),
  networks: v.optional(MANIFEST),
  notion: v.object({ verdict: lean, worth: lean, copy: lean, waived: v.array(v.string()) }),
});
const ANY_MANIFEST = v.variant("format", [MANIFEST, TUNED_MANIFEST]);
const NEWER_MANIFEST = v.object({ format: v.pipe(v.number(), v.gtValue(TUNED_FORMAT)) });

function parseAs<Parsed>(schema: v.GenericSchema<unknown, Parsed>, text: string): Parsed {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) throw new Error("model.json is not JSON");
  if (v.is(NEWER_MANIFEST, json.output)) {
    throw new Error(`it has format ${json.output.format}, which needs a newer Sayonce`);
  }
  const { success, output, issues } = v.safeParse(schema, json.output);
  if (!success) throw new Error(`model.json has no valid "${v.getDotPath(issues[0]) ?? "format"}"`);
  return output;
}

export function parseManifest(text: string): Manifest {
  return parseAs(MANIFEST, text);
}

export function parseAnyManifest(text: string): Manifest | TunedManifest {
  return parseAs(ANY_MANIFEST, text);
}
