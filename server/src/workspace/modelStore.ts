import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, messageOf } from "../errors";
import { KernelModel } from "../model/kernelModel";
import { type ModelFiles, type StoredModel, unpackModel } from "../model/modelFile";
import type { Model } from "../model/types";
import { writeFileAtomically } from "./atomic";

const FILE_NAMES = { manifest: "model.json", encoder: "encoder.bin", judge: "judge.bin" } as const;
const LARGEST_FILE_BYTES = 300_000_000;

/** The bundles and the sources lie at different depths below the package. */
export function shippedModelDirectory(): string {
  for (let folder = __dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return join(folder, "models", "sayonce");
  }
  throw new InputError("Cannot find the shipped model. Install Sayonce again.");
}

async function readPart(directory: string, name: string): Promise<Buffer> {
  const path = join(directory, name);
  const status = await stat(path).catch(() => undefined);
  if (!status?.isFile()) throw new Error(existsSync(directory) ? `${name} is missing` : "there is no such folder");
  if (status.size > LARGEST_FILE_BYTES) throw new Error(`${name} is too large`);
  return readFile(path);
}

export async function readModel(directory: string): Promise<{ files: ModelFiles; stored: StoredModel }> {
  try {
    const files = {
      manifest: (await readPart(directory, FILE_NAMES.manifest)).toString(),
      encoder: await readPart(directory, FILE_NAMES.encoder),
      judge: await readPart(directory, FILE_NAMES.judge),
    };
    return { files, stored: unpackModel(files) };
  } catch (error) {
    throw new InputError(`Cannot load the model in ${directory}: ${messageOf(error)}.`);
  }
}

export async function loadModel(directory: string = shippedModelDirectory()): Promise<Model> {
  return new KernelModel((await readModel(directory)).stored);
}

export async function writeModel(directory: string, files: ModelFiles): Promise<void> {
  for (const part of ["encoder", "judge", "manifest"] as const) {
    await writeFileAtomically(join(directory, FILE_NAMES[part]), files[part]);
  }
}
