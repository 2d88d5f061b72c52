import { LineIndex, readProse } from "../prose";
import type { Format } from "../prose/formats";
import type { Prose } from "../prose/types";

/** Zero-based, in UTF-16 code units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface SourceText {
  readonly source: string;
  positionAt(offset: number): Position;
  offsetAt(position: Position): number;
}

export interface Document extends Prose, SourceText {
  readonly file: string;
  readonly format: Format;
}

export function sourceTextOf(source: string): SourceText {
  let lines: LineIndex | undefined;
  return {
    source,
    positionAt: (offset) => (lines ??= new LineIndex(source)).positionAt(offset),
    offsetAt: (position) => (lines ??= new LineIndex(source)).offsetAt(position),
  };
}

/** Throws `ProseLimitError` for a source that is past a limit. */
export function documentOf(
  file: string,
  source: string,
  format: Format,
  prose: Prose = readProse(source, format),
): Document {
  return { file, format, ...prose, ...sourceTextOf(source) };
}
