import { LineIndex, readProse } from "../prose";
import type { Format } from "../prose/formats";
import type { Prose } from "../prose/types";

/** Zero-based, in UTF-16 code units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Document extends Prose {
  readonly file: string;
  readonly format: Format;
  readonly source: string;
  positionAt(offset: number): Position;
  offsetAt(position: Position): number;
}

/** Throws `ProseLimitError` for a source that is past a limit. */
export function documentOf(
  file: string,
  source: string,
  format: Format,
  prose: Prose = readProse(source, format),
): Document {
  let lines: LineIndex | undefined;
  return {
    file,
    format,
    source,
    ...prose,
    positionAt: (offset) => (lines ??= new LineIndex(source)).positionAt(offset),
    offsetAt: (position) => (lines ??= new LineIndex(source)).offsetAt(position),
  };
}
