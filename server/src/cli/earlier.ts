// Where the text of a finding stood before a change, and what it repeated there.
import { diffArrays } from "diff";
import type { Analysis } from "../engine/types";
import { MAX_NEW_SHARE } from "../io/baseline";
import type { Span } from "../prose/types";
import type { Finding, Occurrence } from "../rules/finding";

/** A page with more changes than this counts as new. */
const MAX_EDITS = 1000;

/** For each sentence, the indexes of those that it is or that gave way to it. They are empty for an insertion. */
function originsOf(before: string[], after: string[]): Span[] {
  const origins: Span[] = [];
  let [start, end] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    // Within one stretch of changes, the removals come first.
    if (removed) end += count;
    else
      for (let at = 0; at < count; at++) origins.push(added ? { start, end } : { start: end + at, end: end + at + 1 });
    if (!added && !removed) start = end += count;
  }
  return origins;
}

export class Earlier {
  private readonly origins = new Map<string, readonly Span[]>();
  private readonly findings = new Map<Occurrence, ReadonlySet<Finding>>();

  constructor(
    private readonly before: Analysis,
    private readonly after: Analysis,
  ) {}

  /** The findings that had a copy of about this length in this place, whatever its words were. */
  findingsAt(place: Occurrence): ReadonlySet<Finding> {
    if (!this.findings.has(place)) {
      const origins = this.originsIn(place.file).slice(place.indexes.start, place.indexes.end);
      const wasHere = ({ file, indexes }: Occurrence): boolean =>
        file === place.file &&
        origins.length <= Math.ceil((indexes.end - indexes.start) / (1 - MAX_NEW_SHARE)) &&
        origins.some(({ start, end }) => Math.max(start, indexes.start) < Math.min(end, indexes.end));
      const found = this.before.findingsIn(place.file).filter(({ occurrences }) => occurrences.some(wasHere));
      this.findings.set(place, new Set(found));
    }
    return this.findings.get(place)!;
  }

  private originsIn(file: string): readonly Span[] {
    const textsIn = ({ documents }: Analysis): string[] => documents.get(file)?.sentences.map(({ text }) => text) ?? [];
    if (!this.origins.has(file)) this.origins.set(file, originsOf(textsIn(this.before), textsIn(this.after)));
    return this.origins.get(file)!;
  }
}
