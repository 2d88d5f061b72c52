// Which marks a model would add to the docs, and which it would take away.
import { nameFrom } from "../engine/paths";
import type { RunOptions, Workspace } from "../engine/types";
import type { Kind } from "../rules/finding";
import type { Sample } from "./sample";

export interface Mark {
  readonly kind: Kind;
  /** Relative to the root, with lines counted from 1. */
  readonly places: readonly { readonly file: string; readonly line: number; readonly text: string }[];
}

export interface MarkChanges {
  /** How many pages were checked, and how many there are. */
  readonly pages: number;
  readonly allPages: number;
  /** How many marks those have under the model in use. */
  readonly now: number;
  readonly come: readonly Mark[];
  readonly go: readonly Mark[];
}

/** Each mark, with a key for each of its sentences in the sample. */
type Marks = ReadonlyMap<Mark, readonly string[]>;

export async function marksIn(workspace: Workspace, sample: Sample, run: RunOptions): Promise<Marks> {
  const files = new Set(sample.shown.map(({ file }) => file));
  const { findings } = await workspace.analyse({ ...run, focus: [...files] });
  const shown = findings.filter(({ quiet, kind }) => !quiet && workspace.configuration.severity[kind] !== "off");
  return new Map(
    shown.map(({ kind, occurrences }) => {
      const places = occurrences.map(({ file, range, sentences }) => ({
        file: nameFrom(workspace.root, file),
        line: range.start.line + 1,
        text: sentences.map(({ text }) => text).join(" "),
      }));
      const sampled = occurrences.filter(({ file }) => files.has(file));
      return [{ kind, places }, sampled.flatMap(({ file, sentences }) => sentences.map(({ start }) => start + file))];
    }),
  );
}

/** A finding that only changes its kind, or is split or joined, marks the same sentences and does not count. */
export function changesBetween(before: Marks, after: Marks, { shown, allPages }: Sample): MarkChanges {
  const onlyIn = (own: Marks, other: Marks): Mark[] => {
    const marked = new Set([...other.values()].flat());
    return [...own].flatMap(([mark, keys]) => (keys.every((key) => marked.has(key)) ? [] : mark));
  };
  return { pages: shown.length, allPages, now: before.size, come: onlyIn(after, before), go: onlyIn(before, after) };
}
