import { Alternatives } from "./alternatives";
import { directiveIn } from "./directives";
import { InlineText } from "./inline-text";
import { checkSentenceLength } from "./limits";
import { normalise } from "./normalise";
import type { PlainSource } from "./plain-source";
import { splitSentences } from "./sentences";
import type { Prose, Section, Sentence, Span } from "./types";

/** Hears of each sentence, with the text of its block and its place in that text. */
export type SentenceListener = (sentence: Sentence, inline: InlineText, place: Span) => void;

export interface Heading {
  readonly start: number;
  readonly level: number;
  readonly title: InlineText;
  /** Gives the anchor from the title's plain text. */
  readonly anchor: (title: string) => string;
}

/** Collects what a format finds, in source order, and makes sentences, runs and sections of it. */
export class ProseBuilder {
  /** The text of the block that is being read. */
  inline = new InlineText();
  container: Sentence["container"] = "paragraph";

  private readonly sentences: Sentence[] = [];
  private readonly sections: (Omit<Section, "end"> & { end: number })[] = [];
  private readonly alternatives = new Alternatives();
  private run = 0;
  private openTables = 0;
  private ignoresNext = false;
  private isDisabled = false;
  private isFileDisabled = false;

  constructor(
    private readonly source: PlainSource,
    private readonly listener?: SentenceListener,
  ) {}

  /** Ends a paragraph, an item or a cell. */
  endBlock(): void {
    const { inline } = this;
    this.inline = new InlineText();
    if (inline.isEmpty) return;
    this.alternatives.endSet();
    const isIgnored = this.takeIgnoreNext() || this.isDisabled;
    const container = this.openTables > 0 ? "cell" : this.container;
    if (isIgnored || container === "cell") this.run++;
    if (!isIgnored) this.addSentences(inline, container);
    if (container === "cell") this.run++;
  }

  /** Marks an edge that no passage crosses. */
  endRun(): void {
    this.endBlock();
    this.run++;
  }

  /** Marks a block that is not prose, such as code. */
  skipBlock(): void {
    this.endRun();
    this.ignoresNext = false;
  }

  /** Reads a table, which `sayonce-ignore-next` skips whole. */
  table(readCells: () => void): void {
    this.endRun();
    if (this.takeIgnoreNext()) return;
    const { container } = this;
    this.openTables++;
    readCells();
    this.endRun();
    this.openTables--;
    this.container = container;
  }

  heading({ start, level, title, anchor }: Heading): void {
    this.skipBlock();
    this.alternatives.endSet();
    const offset = this.source.originalOffset(start);
    let parent = this.sections.length - 1;
    for (let open; (open = this.sections[parent]) && open.level >= level; parent = open.parent) open.end = offset;
    const plain = normalise(title.value).replaceAll("`", "").trim();
    const end = this.source.originalOffset(this.source.text.length);
    this.sections.push({ start: offset, end, title: plain, level, parent, anchor: anchor(plain) });
  }

  comment(text: string): void {
    const directive = directiveIn(text);
    if (!directive) return;
    this.endBlock();
    if (directive === "sayonce-ignore-next") this.ignoresNext = true;
    else if (directive === "sayonce-disable-file") this.isFileDisabled = true;
    else this.isDisabled = directive === "sayonce-disable";
  }

  /** Marks the edge of a tab or a like alternative. */
  alternative(edge: "beginOption" | "endOption" | "endSet"): void {
    this.endRun();
    this.alternatives[edge]();
  }

  finish(): Prose {
    this.endBlock();
    return { sentences: this.isFileDisabled ? [] : this.sentences, sections: this.sections };
  }

  private takeIgnoreNext(): boolean {
    const { ignoresNext } = this;
    this.ignoresNext = false;
    return ignoresNext;
  }

  private addSentences(inline: InlineText, container: Sentence["container"]): void {
    const places = splitSentences(inline.value);
    if (places.length === 0) return;
    const locate = (place: Span): Span => this.source.originalSpan(inline.sourceOf(place, "with markup"));
    const block = locate({ start: places[0]!.start, end: places.at(-1).end });
    const { run } = this;
    const section = this.sections.length - 1;
    const alternative = this.alternatives.current;
    let previousEnd = 0;
    for (const place of places) {
      const text = normalise(inline.value.slice(place.start, place.end)).trimEnd();
      if (!hasWords(text)) continue;
      checkSentenceLength(text.length);
      const { start, end } = locate(place);
      // One piece of markup can stand for text with a stop inside it, and ranges must not overlap.
      if (start < previousEnd) continue;
      previousEnd = end;
      const plain: Sentence = { start, end, text, container, block, run, section };
      const sentence = alternative ? { ...plain, alternative } : plain;
      this.sentences.push(sentence);
      this.listener?.(sentence, inline, place);
    }
  }
}

/** Whether there is a letter outside inline code. */
function hasWords(text: string): boolean {
  return /^[A-Za-z]/.test(text) || /\p{L}/u.test(text.replace(/`[^`]*`/g, ""));
}
