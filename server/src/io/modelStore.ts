import { existsSync, readFileSync } from "node:fs";
import { lstat, readFile, rm, rmdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "../errors";
import { modelId, parseAnyManifest, parseManifest, sha256 } from "../model/manifest";
import { type StoredModel, unpackModel } from "../model/modelFile";
import {
  type FolderFiles,
  resolveFolder,
  type Resolved,
  type Shipped,
  WEIGHT_PARTS,
  type WeightPart,
} from "../model/tunedFile";
import type { Model, Ranker } from "../model/types";
import { AnyLanguageModel } from "../model/anyLanguageModel";
import { renameWhenFree, writeFileAtomically } from "./atomic";
import { packageDirectory } from "./packageDirectory";
import { STORE_FOLDER } from "./stored";
import { checkStaysInside } from "./writable";

const FILE_NAMES = { manifest: "model.json", encoder: "encoder.bin", judge: "judge.bin" } as const;
const STAGED = ".next";
const ALL_NAMES = [...Object.values(FILE_NAMES), ...WEIGHT_PARTS.map((part) => FILE_NAMES[part] + STAGED)];
const LARGEST_FILE_BYTES = 300_000_000;

export function shippedModelDirectory(): string {
  return join(packageDirectory(), "models", "sayonce");
}

export function ownModelDirectory(root: string): string {
  return join(root, STORE_FOLDER, "model");
}

/** The manifest is written last, so a folder without one holds no model. */
export function holdsModel(directory: string): boolean {
  return existsSync(join(directory, FILE_NAMES.manifest));
}

async function readPart(directory: string, name: string): Promise<Buffer> {
  const path = join(directory, name);
  const status = await stat(path).catch(() => undefined);
  if (!status?.isFile()) throw new Error(existsSync(directory) ? `${name} is missing` : "there is no such folder");
  if (status.size > LARGEST_FILE_BYTES) throw new Error(`${name} is too large`);
  return readFile(path);
}

/** The weights that a write committed and did not live to rename. */
async function readCommitted(directory: string, part: WeightPart): Promise<Buffer | undefined> {
  try {
    const staged = await readPart(directory, FILE_NAMES[part] + STAGED);
    const manifest = parseAnyManifest((await readPart(directory, FILE_NAMES.manifest)).toString());
    return sha256(staged) === manifest.sha256[part] ? staged : undefined;
  } catch {
    return undefined;
  }
}

async function readFolder(directory: string): Promise<FolderFiles> {
  const manifest = (await readPart(directory, FILE_NAMES.manifest)).toString();
  const checksums = parseAnyManifest(manifest).sha256;
  const weights: Partial<Record<WeightPart, Buffer>> = {};
  for (const part of WEIGHT_PARTS.filter((one) => checksums[one])) {
    weights[part] = (await readCommitted(directory, part)) ?? (await readPart(directory, FILE_NAMES[part]));
  }
  return { manifest, ...weights };
}

export interface ReadModel extends Resolved {
  /** What the folder itself holds. */
  readonly own: FolderFiles;
  readonly stored: StoredModel;
  readonly shipped: Shipped;
}

export async function readModel(directory: string): Promise<ReadModel> {
  try {
    const [own, home] = [await readFolder(directory), shippedModelDirectory()];
    const shipped = {
      files: (directory === home ? own : await readFolder(home)) as Shipped["files"],
      ranker: JSON.parse(await readFile(join(home, "ranker.json"), "utf8")) as Ranker,
    };
    const resolved = resolveFolder(own, shipped);
    return { ...resolved, own, shipped, stored: unpackModel(resolved.files) };
  } catch (error) {
    throw new InputError(`Cannot load the model in ${directory}: ${messageOf(error)}.`);
  }
}

/** The verifier and the ranker are always the shipped ones. */
export async function loadModel(directory: string = shippedModelDirectory()): Promise<Model> {
  const read = await readModel(directory);
  const { stored, shipped } = read;
  const hasShippedJudge = modelId(stored.manifest) === modelId(parseManifest(shipped.files.manifest));
  const stage = {
    ranker: shipped.ranker,
    readVerifier: (): Buffer => readFileSync(join(shippedModelDirectory(), "verifier.bin")),
    base: hasShippedJudge ? undefined : unpackModel(shipped.files),
  };
  return new AnyLanguageModel(stored, stage, read);
}

/**
 * The weights are staged beside the old ones, and replacing the manifest commits them. After a kill or a full disk at
 * any moment, the folder reads as the old model or as the new one.
 */
export async function writeModel(directory: string, files: FolderFiles): Promise<void> {
  const path = (part: keyof FolderFiles): string => join(directory, FILE_NAMES[part]);
  for (const name of ALL_NAMES) await checkStaysInside(directory, join(directory, name));
  for (const part of WEIGHT_PARTS) {
    if (await readCommitted(directory, part)) await renameWhenFree(path(part) + STAGED, path(part));
    if (files[part]) await writeFileAtomically(path(part) + STAGED, files[part]);
  }
  await writeFileAtomically(path("manifest"), files.manifest);
  for (const part of WEIGHT_PARTS) {
    if (files[part]) await renameWhenFree(path(part) + STAGED, path(part));
    else for (const left of [path(part), path(part) + STAGED]) await rm(left, { force: true });
  }
}

/** Removes the model's own files, and the folder only if nothing else is in it. A link goes, and not what it leads to. */
export async function removeModel(directory: string): Promise<void> {
  const stats = await lstat(directory).catch(() => undefined);
  if (stats?.isSymbolicLink()) return rm(directory);
  if (!stats?.isDirectory()) return;
  for (const name of [...ALL_NAMES, ".gitignore"]) await rm(join(directory, name), { force: true });
  await rmdir(directory).catch(() => undefined);
}
