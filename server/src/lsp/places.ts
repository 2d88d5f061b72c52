import type { Range } from "vscode-languageserver/node";
import type { Finding, Occurrence } from "../rules/finding";
import type { Document, Nearest } from "../engine/types";
import type { Sentence, Span } from "../prose/types";
import type { OpenBuffer } from "./buffers";
import { type Change, changeBetween, moved, touches } from "./changes";
import type { Context } from "./context";
import { isReported, type Project, type Snapshot } from "./project";
import { type CellLocation, nameOfPlace, type Place } from "./protocol";
import { markedPartOf } from "./spots";
import { pathBelow, type Uris } from "./uris";

export type Stretch = Pick<Occurrence, "file" | "range" | "sentences">;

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

export function locationOf(uris: Uris, { file, range, sentences }: Stretch): CellLocation {
  const cell = sentences[0]?.cell;
  return { ...uris.locationOf(file, range), ...(cell && { cell }) };
}

/** For a link in a hover. A cell's URI has a fragment of its own. */
export function targetOf(uris: Uris, stretch: Stretch): string {
  const { uri, range } = locationOf(uris, stretch);
  return uri.includes("#") ? uri : `${uri}#L${range.start.line + 1},${range.start.character + 1}`;
}

export function placeOf(uris: Uris, root: string, stretch: Stretch): Place {
  // Labels and list items have no full stop to keep them apart.
  const pieces = stretch.sentences.map(({ text }, index, all) => {
    return index === all.length - 1 || /[.!?:]\W*$/.test(text) ? text : `${text} ·`;
  });
  return { ...locationOf(uris, stretch), path: pathBelow(root, stretch.file), text: pieces.join(" ") };
}

/** `guide/a.md:12`, or `line 12` for a place in the file that is being read. */
export function nameOf(root: string, { file, range, sentences }: Stretch, from: string): string {
  const cell = sentences[0]?.cell;
  if (file !== from) return nameOfPlace({ path: pathBelow(root, file), range, cell });
  return cell ? `cell ${cell}` : `line ${range.start.line + 1}`;
}

/** An open document, or one cell of a notebook, as it was last analysed, seen through the edits made since. */
export class View {
  private readonly change: Change;

  private constructor(
    readonly project: Project,
    readonly snapshot: Snapshot,
    readonly buffer: OpenBuffer,
    readonly analysed: Document,
    /** Of the document that the ranges are in. */
    readonly uri: string,
  ) {
    this.change = changeBetween(analysed.source, buffer.document.getText());
  }

  static of({ buffers, projects }: Context, uri: string): View | undefined {
    const buffer = buffers.at(uri);
    const project = buffer && projects.of(buffer.file);
    const snapshot = buffer && project?.snapshotFor(buffer.file);
    const analysed = buffer && snapshot?.documents.get(buffer.file);
    return analysed && new View(project!, snapshot!, buffer, analysed, buffer.cells ? uri : buffer.document.uri);
  }

  /** Where an analysed span stands now, unless it has been edited. */
  rangeOf(span: Span): Range | undefined {
    const now = moved(span, this.change);
    const { document, cells } = this.buffer;
    const range = now && { start: document.positionAt(now.start), end: document.positionAt(now.end) };
    return range && cells ? cells.split(range).find(({ uri }) => uri === this.uri)?.range : range;
  }

  /** Those of the analysed spans that now stand, unedited, in the range. */
  within<T extends Span>(spans: readonly T[], range: Range): T[] {
    const { document, cells } = this.buffer;
    const { start, end } = cells?.inSource(this.uri, range) ?? range;
    const wanted = { start: document.offsetAt(start), end: document.offsetAt(end) };
    return spans.filter((span) => {
      const now = moved(span, this.change);
      return now !== undefined && touches(now, wanted);
    });
  }

  nearestTo({ text, start, end }: Sentence, signal: AbortSignal): Promise<Nearest | undefined> {
    const { analysed } = this;
    const except = { file: analysed.file, range: { start: analysed.positionAt(start), end: analysed.positionAt(end) } };
    return this.snapshot.workspace.nearest(text, { except, signal });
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
