import { createHash } from "node:crypto";
import type { Dimensions } from "./architecture";
import type { Thresholds } from "./types";

/** Covers the files' layout, the tokenizer and the network's equations. */
export const MODEL_FORMAT = 1;

/** `model.json`. */
export interface Manifest {
  readonly format: number;
  readonly name: string;
  readonly dimensions: Dimensions;
  readonly thresholds: Thresholds;
  readonly sha256: { readonly encoder: string; readonly judge: string };
}

export function sha256(contents: Uint8Array | string): string {
  return createHash("sha256").update(contents).digest("hex");
}

export function modelId({ name, sha256: { encoder, judge } }: Manifest): string {
  return `${name}@${sha256(encoder + judge).slice(0, 12)}`;
}

function field(root: unknown, path: string): unknown {
  return path.split(".").reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], root);
}

const between =
  (lowest: number, highest: number, step?: number) =>
  (value: unknown): boolean =>
    typeof value === "number" && value >= lowest && value <= highest && (!step || value % step === 0);
const matching =
  (pattern: RegExp) =>
  (value: unknown): boolean =>
    typeof value === "string" && pattern.test(value);

// A workspace can bring its own model, so sizes are bounded before anything is allocated for them.
const CHECKS: Readonly<Record<string, (value: unknown) => boolean>> = {
  name: matching(/^[\w.+-]{1,64}$/),
  "dimensions.vocabulary": between(1, 250_000, 1),
  "dimensions.width": between(64, 1024, 64),
  "dimensions.attention": between(8, 1024, 8),
  "dimensions.comparison": between(8, 512, 8),
  "dimensions.gist": between(8, 1024, 8),
  "dimensions.hidden": between(8, 1024, 8),
  "thresholds.same.low": between(0, 1),
  "thresholds.same.normal": between(0, 1),
  "thresholds.same.high": between(0, 1),
  "thresholds.stock": between(0, 1),
  "thresholds.hamming": between(0, 1024, 1),
  "thresholds.cosine": between(-1, 1),
  "sha256.encoder": matching(/^[0-9a-f]{64}$/),
  "sha256.judge": matching(/^[0-9a-f]{64}$/),
};

export function parseManifest(text: string): Manifest {
  let manifest: unknown;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw new Error("model.json is not JSON");
  }
  const format = field(manifest, "format");
  if (typeof format === "number" && format > MODEL_FORMAT) {
    throw new Error(`it has format ${format}, which needs a newer Sayonce`);
  }
  if (format !== MODEL_FORMAT) throw new Error('model.json has no valid "format"');
  for (const [path, isValid] of Object.entries(CHECKS)) {
    if (!isValid(field(manifest, path))) throw new Error(`model.json has no valid "${path}"`);
  }
  return manifest as Manifest;
}
