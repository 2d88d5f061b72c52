import { ProseBuilder, type Listener } from "./builder";
import { FORMATS } from "./formats";
import { ProseLimitError } from "./limits";
import { PlainSource } from "./plain-source";
import type { Format, Prose } from "./types";

export function read(source: PlainSource, format: Format, listener?: Listener): Prose {
  const builder = new ProseBuilder(source, listener);
  try {
    FORMATS[format].read(source.text, builder);
    return builder.finish();
  } catch (error) {
    // Megabytes of one character, such as an endless underline, overflow the stack of a regular expression.
    throw error instanceof RangeError ? new ProseLimitError("has a run of markup that is too long to read") : error;
  }
}

/** Finds the sentences and sections of a document. It throws only `ProseLimitError`. */
export function readProse(source: string, format: Format): Prose {
  return read(new PlainSource(source), format);
}
