// The closer reading that an edit needs: what a page holds besides words, and where each word stands in the source.
import type { Listener } from "./builder";
import type { InlineText } from "./inline-text";
import { originsOf } from "./normalise";
import type { Source } from "./plain-source";
import { read } from "./read";
import type { Format } from "./formats";
import type { Mark, Section, Sentence, Setting, Span } from "./types";

export interface Title extends Section {
  /** Its line of source, less the marks that make it a heading. */
  readonly source: Span;
  /** Like `title`, but with its quotes and spaces as written, from which generators make their anchors. */
  readonly text: string;
  /** The anchor or label that its author gave it, as written. */
  readonly id: string | undefined;
}

export interface Structure {
  /** Those that a directive leaves out too, but no asides. */
  readonly sentences: readonly Sentence[];
  readonly titles: readonly Title[];
  /** In source order, an outer mark before those inside it. */
  readonly marks: readonly Mark[];
  isIgnored(sentence: Sentence): boolean;
  settingOf(sentence: Sentence): Setting;
  /** The source of a stretch of the sentence's text, without the markup at its ends. */
  sourceOf(sentence: Sentence, span: Span): Span;
}

interface Origin {
  readonly inline: InlineText;
  readonly place: Span;
  readonly setting: Setting;
  characters?: ReturnType<typeof originsOf>;
}

/** For each code unit of a sentence's text, the stretch of its block's text that it comes from. */
function originsIn(inline: InlineText, place: Span): ReturnType<typeof originsOf> {
  const [{ starts, ends }, offsets] = [originsOf(inline.textOf(place)), inline.offsetsOf(place)];
  return { starts: starts.map((start) => offsets[start]!), ends: ends.map((end) => offsets[end - 1]! + 1) };
}

/** It throws only `ProseLimitError`. */
export function readStructure(source: string, format: Format): Structure {
  let plain: Source;
  const origins = new Map<Sentence, Origin>();
  const marks: Mark[] = [];
  const titles: Omit<Title, keyof Section>[] = [];
  const listener: Listener = {
    sentence: (sentence, inline, place, setting) => origins.set(sentence, { inline, place, setting }),
    heading: ({ title, source: span, id }) =>
      titles.push({ source: plain.originalSpan(span), text: title.value.replaceAll("`", "").trim(), id }),
    mark: ({ kind, words, target, ...span }) =>
      marks.push({
        kind,
        ...plain.originalSpan(span),
        words: words && plain.originalSpan(words),
        target: target && plain.originalSpan(target),
      }),
  };
  const { sentences, sections } = read(source, format, (opened) => {
    plain = opened;
    return listener;
  });
  const checked = new Set(sentences);
  const originOf = (sentence: Sentence): Origin => origins.get(sentence)!;
  return {
    sentences: [...origins.keys()],
    titles: sections.map((section, index) => ({ ...section, ...titles[index]! })),
    marks: marks.sort((a, b) => a.start - b.start || b.end - a.end),
    isIgnored: (sentence) => !checked.has(sentence),
    settingOf: (sentence) => originOf(sentence).setting,
    sourceOf(sentence, { start, end }) {
      const origin = originOf(sentence);
      const { inline, place } = origin;
      const { starts, ends } = (origin.characters ??= originsIn(inline, place));
      const inside = (offset: number): number => Math.max(0, Math.min(offset, starts.length - 1));
      const raw = {
        start: starts[inside(start)]!,
        end: ends[inside(Math.max(start, end - 1))]!,
      };
      const span = plain.originalSpan(inline.sourceOf(raw, "bare"));
      return end > start ? span : { start: span.start, end: span.start };
    },
  };
}

/**
 * Maps spans of a sentence's `text` to its source, one for one. Each call reads the source again, because keeping
 * the map would double the size of every sentence. If the source does not hold the sentence, the result is empty.
 */
export function locateInSource(source: string, format: Format, sentence: Sentence, spans: readonly Span[]): Span[] {
  const structure = readStructure(source, format);
  const found = structure.sentences.find(({ start, text }) => start === sentence.start && text === sentence.text);
  return found ? spans.map((span) => structure.sourceOf(found, span)) : [];
}
