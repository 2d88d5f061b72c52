import type { Location, Range } from "vscode-languageserver/node";
import type { Finding, Occurrence } from "../rules/finding";
import type { Document, SearchHit } from "../engine/types";
import type { Sentence, Span } from "../prose/types";
import type { OpenBuffer } from "./buffers";
import { type Change, changeBetween, moved, touches } from "./changes";
import type { Context } from "./context";
import { isReported, type Project, type Snapshot } from "./project";
import type { Place } from "./protocol";
import { markedPartOf } from "./spots";
import { pathBelow, type Uris } from "./uris";

type Stretch = Pick<Occurrence, "file" | "range" | "sentences">;

/** A finding as seen from one of its places. */
export interface Match {
  readonly finding: Finding;
  readonly here: Occurrence;
  /** The other places: the original first, unless it is here. */
  readonly twins: readonly Occurrence[];
}

export function matchAt(finding: Finding, here: Occurrence): Match {
  return { finding, here, twins: finding.occurrences.filter((occurrence) => occurrence !== here) };
}

export function locationOf(uris: Uris, { file, range }: Pick<Stretch, "file" | "range">): Location {
  return { uri: uris.uriOf(file), range };
}

export function placeOf(uris: Uris, root: string, stretch: Stretch): Place {
  // Labels and list items have no full stop to keep them apart.
  const pieces = stretch.sentences.map(({ text }, index, all) => {
    return index === all.length - 1 || /[.!?:]\W*$/.test(text) ? text : `${text} ·`;
  });
  return { ...locationOf(uris, stretch), path: pathBelow(root, stretch.file), text: pieces.join(" ") };
}

/** `guide/a.md:12`, or `line 12` for a place in the file that is being read. */
export function nameOf(root: string, { file, range }: Pick<Stretch, "file" | "range">, from: string): string {
  return `${file === from ? "line " : `${pathBelow(root, file)}:`}${range.start.line + 1}`;
}

/** An open document as it was last analysed, seen through the edits made since. */
export class View {
  private readonly change: Change;

  private constructor(
    readonly project: Project,
    readonly snapshot: Snapshot,
    readonly buffer: OpenBuffer,
    readonly analysed: Document,
  ) {
    this.change = changeBetween(analysed.source, buffer.document.getText());
  }

  static of({ buffers, projects }: Context, uri: string): View | undefined {
    const buffer = buffers.at(uri);
    const project = buffer && projects.of(buffer.file);
    const analysed = buffer && project?.snapshot?.documents.get(buffer.file);
    return analysed && new View(project!, project!.snapshot!, buffer, analysed);
  }

  /** Where an analysed span stands now, unless it has been edited. */
  rangeOf(span: Span): Range | undefined {
    const now = moved(span, this.change);
    const { document } = this.buffer;
    return now && { start: document.positionAt(now.start), end: document.positionAt(now.end) };
  }

  /** Those of the analysed spans that now stand, unedited, in the range. */
  within<T extends Span>(spans: readonly T[], range: Range): T[] {
    const { document } = this.buffer;
    const wanted = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    return spans.filter((span) => {
      const now = moved(span, this.change);
      return now !== undefined && touches(now, wanted);
    });
  }

  async nearestTo({ text, start, end }: Sentence, signal: AbortSignal): Promise<SearchHit | undefined> {
    const { analysed } = this;
    const except = { file: analysed.file, range: { start: analysed.positionAt(start), end: analysed.positionAt(end) } };
    return (await this.snapshot.workspace.search(text, { limit: 1, except, signal }))[0];
  }

  /** The findings with a place in the range, the most worthwhile first. */
  matches(range: Range, { quiet = false } = {}): Match[] {
    const { file } = this.buffer;
    return this.snapshot.analysis
      .findingsIn(file)
      .filter((finding) => quiet || isReported(this.snapshot, finding))
      .flatMap((finding) => {
        const inFile = finding.occurrences.filter((occurrence) => occurrence.file === file);
        const inRange = inFile.filter((here) => this.within([markedPartOf(here)], range).length > 0);
        return inRange.map((here) => matchAt(finding, here));
      });
  }
}
