import { existsSync, lstatSync } from "node:fs";
import { resolve } from "node:path";
import type { Finding } from "../rules/finding";
import { nameFrom } from "../engine/paths";
import type { Analysis, Workspace } from "../engine/types";
import { InputError } from "../errors";
import { baselineOf, baselinePath, loadBaseline, saveBaseline, type Baseline } from "../io/baseline";
import { readStored } from "../io/stored";
import { checkStaysInside } from "../io/writable";
import { isWithin } from "../paths";
import { shownPath } from "./output";
import type { BaselineOutcome } from "./reports/types";

export interface BaselineOptions {
  readonly baseline?: string | false;
  readonly updateBaseline?: boolean;
}

interface Applied {
  readonly accepted: ReadonlySet<Finding>;
  readonly spread: ReadonlySet<Finding>;
  readonly outcome?: Omit<BaselineOutcome, "accepted">;
}

/** An update is the cure for a damaged baseline, but must not overwrite some other file named by mistake. */
async function loadForUpdate(file: string, root: string): Promise<Baseline | undefined> {
  await checkStaysInside(root, file);
  try {
    return await loadBaseline(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const text = (await readStored(file))?.trim();
    const isOwn = file === baselinePath(root) && !lstatSync(file).isSymbolicLink();
    if (isOwn || !text || text.includes('"normalisation"')) return undefined;
    throw new InputError(`${shownPath(file)} is not a baseline, so it is left as it is. Name another file.`);
  }
}

/** The paths that the baseline covers and this run does not read. */
function unread(baseline: Baseline, root: string, paths: readonly string[]): string[] {
  const covered = baseline.paths.map((path) => resolve(root, path));
  return covered.filter((path) => existsSync(path) && !paths.some((read) => isWithin(read, path)));
}

/** Reads the baseline at once, so that a bad one fails before the long work, and returns the step that follows that. */
export async function prepareBaseline(
  workspace: Workspace,
  paths: readonly string[],
  { baseline: named, updateBaseline }: BaselineOptions,
): Promise<(analysis: Analysis, listsUnused: boolean) => Promise<Applied>> {
  const { root } = workspace;
  const file = named ? resolve(named) : baselinePath(root);
  const old = named === false ? undefined : await (updateBaseline ? loadForUpdate(file, root) : loadBaseline(file));
  const missed = old ? unread(old, root, paths) : [];
  if (named && !old && !updateBaseline) {
    throw new InputError(`There is no baseline ${named}. Write it with --update-baseline.`);
  }
  if (updateBaseline && missed.length > 0) {
    const names = missed.map(shownPath).join(" ");
    throw new InputError(`${shownPath(file)} also covers "${names}". Name that path too, or delete the file first.`);
  }

  return async (analysis, listsUnused) => {
    const names = paths.map((path) => nameFrom(root, path) || ".");
    const updated = updateBaseline ? baselineOf(analysis.findings, workspace.documents(), names) : undefined;
    if (updated) await saveBaseline(root, file, updated);
    const baseline = updated ?? old;
    if (!baseline) return { accepted: new Set(), spread: new Set() };
    const held = analysis.against(baseline);
    // Whoever checks one change is not the one to tidy the baseline.
    const unused = old && listsUnused && missed.length === 0 ? (updated ? analysis.against(old) : held).unused() : [];
    return { accepted: held.accepted, spread: held.spread, outcome: { file, updated: Boolean(updated), unused } };
  };
}
