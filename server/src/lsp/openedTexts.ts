import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readDocument } from "../io/files";
import { isWithin, pathInside } from "../paths";
import type { OpenBuffer } from "./buffers";
import { isOnDisk } from "./uris";

interface Closed {
  readonly asOpened: string;
  /** What the file held when it was closed. */
  readonly saved: string;
}

async function savedText(file: string): Promise<string | undefined> {
  const content = isOnDisk(file) ? await readDocument(file) : undefined;
  return content && "source" in content ? content.source : undefined;
}

/** The files as they were first opened. That outlasts a tab and a renaming, but not a change by another program. */
export class OpenedTexts {
  private open = new Map<string, { readonly asOpened: string; readonly buffer: OpenBuffer }>();
  private readonly closed = new Map<string, Closed>();

  async update(
    buffers: readonly OpenBuffer[],
    changedPaths: readonly string[],
    forgetsClosed: boolean,
  ): Promise<Map<string, string>> {
    const { closed } = this;
    const still = new Set(buffers);
    for (const [file, { asOpened, buffer }] of this.open) {
      const saved = still.has(buffer)
        ? undefined
        : existsSync(file)
          ? await savedText(file)
          : buffer.document.getText();
      if (saved !== undefined && saved !== asOpened && isOnDisk(file)) closed.set(file, { asOpened, saved });
    }
    if (forgetsClosed) closed.clear();
    for (const [file, entry] of changedPaths.length > 0 ? [...closed] : [])
      await this.follow(file, entry, changedPaths);

    const earlier = this.open;
    this.open = new Map(
      buffers.map((buffer) => {
        const own = earlier.get(buffer.file);
        return [buffer.file, own?.buffer === buffer ? own : { asOpened: this.reopen(buffer), buffer }];
      }),
    );
    return new Map([...closed, ...this.open].map(([file, { asOpened }]) => [file, asOpened]));
  }

  private reopen({ file, asOpened: text }: OpenBuffer): string {
    const [from, entry] =
      [...this.closed].find(([name, { saved }]) => saved === text && (name === file || !existsSync(name))) ?? [];
    for (const name of [file, from]) if (name) this.closed.delete(name);
    return entry?.asOpened ?? text;
  }

  /** A file that has gone is waited for, since its new name may be announced later. */
  private async follow(file: string, entry: Closed, changedPaths: readonly string[]): Promise<void> {
    if (existsSync(file)) {
      if (changedPaths.some((path) => isWithin(path, file)) && (await savedText(file)) !== entry.saved)
        this.closed.delete(file);
      return;
    }
    let gone = file;
    while (!existsSync(dirname(gone)) && dirname(gone) !== gone) gone = dirname(gone);
    const rests = new Set([pathInside(gone, file)!, basename(file), ""]);
    for (const name of changedPaths.flatMap((path) => [...rests].map((rest) => join(path, rest)))) {
      if ((await savedText(name)) !== entry.saved) continue;
      this.closed.delete(file);
      return void this.closed.set(name, entry);
    }
  }
}
