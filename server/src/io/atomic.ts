import { randomBytes } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";

/** After a kill or a full disk at any moment, the file holds either its old contents or all of the new. */
export async function writeFileAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  // Renaming over a symbolic link would replace the link instead of its file.
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const temporary = `${target}.${randomBytes(6).toString("hex")}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  try {
    const file = await open(temporary, "wx", mode);
    try {
      await file.writeFile(contents);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
