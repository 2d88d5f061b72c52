// Which model a workspace uses. Each step leaves a whole model in use, and the one that it replaces on disk.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../errors";
import type { FolderFiles } from "../model/tunedFile";
import { renameWhenFree, writeFileAtomically } from "../io/atomic";
import { withLock } from "../io/lock";
import { holdsModel, ownModelDirectory, readModel, removeModel, writeModel } from "../io/modelStore";
import { checkStaysInside, naming } from "../io/writable";

function foldersOf(root: string): Record<"current" | "previous" | "reverted", string> {
  const current = ownModelDirectory(root);
  return { current, previous: `${current}.previous`, reverted: `${current}.reverted` };
}

async function keepOutOfGit(folder: string): Promise<void> {
  const path = join(folder, ".gitignore");
  if (!existsSync(path)) await writeFileAtomically(path, "*\n");
}

async function filesIn(folder: string): Promise<FolderFiles | undefined> {
  return (await readModel(folder).catch(() => undefined))?.own;
}

async function putInUse(root: string, files: FolderFiles): Promise<string> {
  const { current, previous } = foldersOf(root);
  const replaced = await filesIn(current);
  if (replaced?.manifest === files.manifest) return current;
  if (replaced) {
    await keepOutOfGit(previous);
    await writeModel(previous, replaced);
  } else if (!holdsModel(current)) {
    await removeModel(previous);
  }
  await writeModel(current, files);
  return current;
}

async function goBack(root: string): Promise<"previous" | "shipped"> {
  const { current, previous, reverted } = foldersOf(root);
  const [leaving, returning] = [await filesIn(current), await filesIn(previous)];
  if (returning && returning.manifest !== leaving?.manifest) {
    if (leaving) {
      await keepOutOfGit(reverted);
      await writeModel(reverted, leaving);
    }
    await writeModel(current, returning);
    await removeModel(previous);
    return "previous";
  }
  await removeModel(reverted);
  if (existsSync(reverted)) throw new InputError(`${reverted} holds files that Sayonce did not make. Move them first.`);
  await renameWhenFree(current, reverted);
  await keepOutOfGit(reverted);
  return "shipped";
}

async function changeModel<T>(root: string, change: () => Promise<T>): Promise<T> {
  const folders = foldersOf(root);
  for (const folder of Object.values(folders)) await checkStaysInside(root, folder);
  return naming(folders.current, withLock(folders.current, change));
}

/** Returns the folder of the model now in use. */
export function adopt(root: string, files: FolderFiles): Promise<string> {
  return changeModel(root, () => putInUse(root, files));
}

/** Goes back to the model that the last adoption replaced, and says which that is. */
export async function revert(root: string): Promise<"previous" | "shipped"> {
  if (!holdsModel(ownModelDirectory(root))) {
    throw new InputError(`There is no fine-tuned model in ${root}: the shipped one is in use.`);
  }
  return changeModel(root, () => goBack(root));
}
