import { LineIndex, readProse } from "../prose";
import type { Format, Prose } from "../prose/types";
import type { Document } from "./types";

/** Throws `ProseLimitError` for a source that is past a limit. */
export function documentOf(
  file: string,
  source: string,
  format: Format,
  { sentences, sections }: Prose = readProse(source, format),
): Document {
  let lines: LineIndex | undefined;
  return {
    file,
    format,
    source,
    sentences,
    sections,
    positionAt: (offset) => (lines ??= new LineIndex(source)).positionAt(offset),
    offsetAt: (position) => (lines ??= new LineIndex(source)).offsetAt(position),
  };
}
