// Which model a workspace uses. Each step leaves a whole model in use, and the one that it replaces on disk.
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../errors";
import type { ModelFiles } from "../model/modelFile";
import { writeFileAtomically } from "../io/atomic";
import { holdsModel, ownModelDirectory, readModel, writeModel } from "../io/modelStore";
import { naming } from "../io/writable";

function foldersOf(root: string): Record<"current" | "previous" | "reverted", string> {
  const current = ownModelDirectory(root);
  return { current, previous: `${current}.previous`, reverted: `${current}.reverted` };
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

function keepOutOfGit(folder: string): Promise<void> {
  return writeFileAtomically(join(folder, ".gitignore"), "*\n");
}

async function filesIn(folder: string): Promise<ModelFiles | undefined> {
  return (await readModel(folder).catch(() => undefined))?.files;
}

async function putInUse(root: string, files: ModelFiles): Promise<string> {
  const { current, previous } = foldersOf(root);
  const replaced = await filesIn(current);
  if (replaced?.manifest === files.manifest) return current;
  if (replaced) {
    await keepOutOfGit(previous);
    await writeModel(previous, replaced);
  } else if (!holdsModel(current)) {
    await remove(previous);
  }
  await writeModel(current, files);
  return current;
}

async function goBack(root: string): Promise<"previous" | "shipped"> {
  const { current, previous, reverted } = foldersOf(root);
  if (!holdsModel(current)) throw new InputError(`There is no fine-tuned model in ${root}: the shipped one is in use.`);
  const [leaving, returning] = [await filesIn(current), await filesIn(previous)];
  if (returning && returning.manifest !== leaving?.manifest) {
    if (leaving) {
      await keepOutOfGit(reverted);
      await writeModel(reverted, leaving);
    }
    await writeModel(current, returning);
    await remove(previous);
    return "previous";
  }
  await remove(reverted);
  await rename(current, reverted);
  await keepOutOfGit(reverted);
  return "shipped";
}

/** Returns the folder of the model now in use. */
export function adopt(root: string, files: ModelFiles): Promise<string> {
  return naming(foldersOf(root).current, putInUse(root, files));
}

/** Goes back to the model that the last adoption replaced, and says which that is. */
export function revert(root: string): Promise<"previous" | "shipped"> {
  return naming(foldersOf(root).current, goBack(root));
}
