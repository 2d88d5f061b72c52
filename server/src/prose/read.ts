import { ProseBuilder, type Listener } from "./builder";
import { FORMATS, type Format } from "./formats";
import { ProseLimitError } from "./limits";
import { PlainSource, type Source } from "./plain-source";
import type { Prose, ProseWithTables } from "./types";

/** `listenTo` is given the text that the listener's offsets are in. */
export function read(written: string, format: Format, listenTo?: (source: Source) => Listener): ProseWithTables {
  const { wrapper } = FORMATS[format];
  try {
    const source = wrapper?.open(written) ?? new PlainSource(written);
    const builder = new ProseBuilder(source, listenTo?.(source));
    FORMATS[format].read(source.text, builder);
    // Code is compared as it stands in the file, which a wrapper's escapes would spoil.
    return wrapper ? { ...builder.finish(), samples: [] } : builder.finish();
  } catch (error) {
    // Megabytes of one character, such as an endless underline, overflow the stack of a regular expression.
    throw error instanceof RangeError ? new ProseLimitError("has a run of markup that is too long to read") : error;
  }
}

/** Finds the sentences and sections of a document. It throws only `ProseLimitError`. */
export function readProse(source: string, format: Format): ProseWithTables {
  return read(source, format);
}

/** The same for a slice of a document's source, or for text selected in it. Its offsets mean nothing. */
export function readFragment(slice: string, format: Format): Prose {
  const { wrapper } = FORMATS[format];
  return wrapper ? read(wrapper.unwrap(slice), "quarto") : read(slice, format);
}
