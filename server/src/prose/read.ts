import { ProseBuilder, type SentenceListener } from "./builder";
import { FORMATS } from "./formats";
import { ProseLimitError } from "./limits";
import { originsOf } from "./normalise";
import { PlainSource } from "./plain-source";
import type { Format, Prose, Sentence, Span } from "./types";

function read(source: PlainSource, format: Format, listener?: SentenceListener): Prose {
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

/**
 * Maps spans of a sentence's `text` to its source, one for one. Each call reads the source again, because keeping
 * the map would double the size of every sentence. If the source does not hold the sentence, the result is empty.
 */
export function locateInSource(source: string, format: Format, sentence: Sentence, spans: readonly Span[]): Span[] {
  const plain = new PlainSource(source);
  let located: Span[] = [];
  read(plain, format, (found, inline, place) => {
    if (found.start !== sentence.start || found.text !== sentence.text) return;
    const { starts, ends } = originsOf(inline.value.slice(place.start, place.end));
    const inside = (offset: number): number => Math.max(0, Math.min(offset, starts.length - 1));
    located = spans.map(({ start, end }) => {
      const raw = {
        start: place.start + starts[inside(start)]!,
        end: place.start + ends[inside(Math.max(start, end - 1))]!,
      };
      const span = plain.originalSpan(inline.sourceOf(raw, "bare"));
      return end > start ? span : { start: span.start, end: span.start };
    });
  });
  return located;
}
