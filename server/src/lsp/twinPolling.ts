import { stat } from "node:fs/promises";
import type { Context } from "./context";
import { isOnDisk } from "./uris";

const POLL_EVERY_MS = 2000;
const MAX_POLLED_FILES = 200;

/** The files that hold twins of what is marked in the open documents. */
function twinFiles({ buffers, projects }: Context): Set<string> {
  const files = new Set<string>();
  for (const { file } of buffers.all()) {
    for (const { quiet, occurrences } of projects.of(file)?.snapshot?.analysis.findingsIn(file) ?? []) {
      for (const twin of quiet ? [] : occurrences) {
        if (files.size === MAX_POLLED_FILES) return files;
        if (isOnDisk(twin.file)) files.add(twin.file);
      }
    }
  }
  return files;
}

/** For editors that may not watch files: a mark goes soon after its twin is deleted or rewritten by another program. */
export function pollTwins(context: Context): void {
  const { projects } = context;
  let files = new Set<string>();
  /** By file: when it last changed, or 0 if it is gone. */
  let times = new Map<string, number>();
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    const timeOf = async (file: string): Promise<[string, number]> => [
      file,
      (await stat(file).catch(() => undefined))?.mtimeMs ?? 0,
    ];
    const [before, now] = [times, (times = new Map(await Promise.all([...files].map(timeOf))))];
    const changed = [...now].filter(([file, time]) => (before.has(file) ? before.get(file) !== time : time === 0));
    if (changed.length > 0) projects.changedOnDisk(changed.map(([file]) => file));
    clearTimeout(timer);
    if (files.size > 0) timer = setTimeout(() => void look(), POLL_EVERY_MS).unref();
  }

  projects.onDidAnalyse(() => {
    files = twinFiles(context);
    void look();
  });
}
