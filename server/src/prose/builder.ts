import { Alternatives } from "./alternatives";
import { directiveIn } from "./directives";
import { InlineText } from "./inline-text";
import { checkSentenceLength } from "./limits";
import { Links } from "./links";
import { isNavigation } from "./navigation";
import { normalise } from "./normalise";
import type { Source } from "./plain-source";
import { splitSentences } from "./sentences";
import { Tables } from "./tables";
import type { Mark, ProseWithTables, Sample, Section, Sentence, Setting, Span } from "./types";

export interface Listener {
  /** Hears of each sentence, ignored or not, with the text of its block and its place in that text. */
  sentence(sentence: Sentence, inline: InlineText, place: Span, setting: Setting): void;
  heading(heading: Heading): void;
  mark(mark: Mark): void;
}

const CALLOUT =
  /^(?:admonition|alert|aside|attention|callout|caution|danger|error|hint|important|info|note|tip|warning)$/i;

export interface Heading {
  readonly start: number;
  readonly level: number;
  readonly title: InlineText;
  readonly source: Span;
  readonly id?: string;
  /** Gives the anchor from the title's plain text. */
  readonly anchor: (title: string) => string;
}

interface Aside extends Pick<Sentence, "container" | "alternative"> {
  readonly inline: InlineText;
}

/** Collects what a format finds, in source order, and makes sentences, runs and sections of it. */
export class ProseBuilder {
  /** The text of the block that is being read. */
  inline = new InlineText();
  container: Sentence["container"] = "paragraph";
  html: Setting["html"];
  readonly links: Links;
  readonly tables = new Tables();

  private readonly samples: Sample[] = [];
  private readonly sentences: Sentence[] = [];
  private readonly sections: (Omit<Section, "end"> & { end: number })[] = [];
  private readonly alternatives = new Alternatives();
  /** They wait for the end of the section, so as not to part the sentences around them. */
  private asides: Aside[] = [];
  private asidesBeforeLastBlock = 0;
  private run = 0;
  private openTables = 0;
  private isDrawn = false;
  private opensCallout = false;
  /** How many of the last sentences are those of the block just read. */
  private inLastBlock = 0;
  private ignoresNext = false;
  private isDisabled = false;
  private isFileDisabled = false;

  constructor(
    private readonly source: Source,
    private readonly listener?: Listener,
  ) {
    this.links = new Links(source.text);
  }

  /** Ends a paragraph, an item or a cell. */
  endBlock(): void {
    const { inline } = this;
    this.inline = new InlineText();
    this.announceMarks(inline);
    const asidesBefore = this.asides.length;
    for (const aside of inline.asides) this.aside(aside);
    if (inline.isEmpty) return;
    this.asidesBeforeLastBlock = asidesBefore;
    this.alternatives.endSet();
    const isIgnored = this.takeIgnoreNext() || this.isDisabled || isNavigation(inline, this.source.text);
    const container = this.openTables > 0 ? "cell" : this.container;
    if (isIgnored || container === "cell") this.run++;
    const count = this.sentences.length;
    if (container === "cell" && !isIgnored) this.addCell(inline);
    else this.tables.passBlock();
    if (!isIgnored || this.listener) this.addSentences(inline, container, isIgnored);
    this.inLastBlock = this.sentences.length - count;
    this.opensCallout = false;
    if (container === "cell") this.run++;
  }

  /** Adds prose that stands inside other syntax, such as a CSV cell. No listener hears of it, so no fix edits it. */
  aside(inline: InlineText): void {
    if (inline.isEmpty || this.ignoresNext || this.isDisabled) return;
    const container = this.openTables > 0 ? "cell" : "paragraph";
    this.asides.push({ inline, container, alternative: this.alternatives.current });
  }

  /** Marks an edge that no passage crosses. */
  endRun(): void {
    this.endBlock();
    this.run++;
  }

  /** Marks a block that is not prose, such as code. */
  skipBlock(): void {
    this.endRun();
    this.ignoresNext = this.opensCallout = false;
    this.inLastBlock = 0;
  }

  /** Marks a block of code, which has no span if it is empty. */
  sample(code: Span | undefined, language = ""): void {
    this.endRun();
    if (code && !this.ignoresNext && !this.isDisabled) {
      const span = this.source.originalSpan(code);
      const [next, section] = [this.sentences.length, this.sections.length - 1];
      this.samples.push({ ...span, language, next, section, alternative: this.alternatives.current });
    }
    this.skipBlock();
  }

  /** Marks the start of a box of the given name, which is a callout if it is a note, a warning or the like. */
  beginBox(name: string): void {
    this.opensCallout ||= CALLOUT.test(name);
  }

  /** Reads a table, which `sayonce-ignore-next` skips whole. */
  table(readCells: () => void, isDrawn = false): void {
    this.endRun();
    if (this.takeIgnoreNext()) return;
    const { container, isDrawn: wasDrawn } = this;
    if (this.openTables++ === 0) this.tables.beginTable();
    this.isDrawn ||= isDrawn;
    readCells();
    this.endRun();
    this.openTables--;
    this.container = container;
    this.isDrawn = wasDrawn;
  }

  heading(heading: Heading): void {
    const { start, level, title, anchor } = heading;
    this.skipBlock();
    this.addAsides();
    this.announceMarks(title);
    this.listener?.heading(heading);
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
    else if (directive === "sayonce-ignore-previous") this.dropLastBlock();
    else if (directive === "sayonce-disable-file") this.isFileDisabled = true;
    else this.isDisabled = directive === "sayonce-disable";
  }

  /** Marks the edge of a tab or a like alternative. */
  alternative(edge: "beginOption" | "endOption" | "endSet"): void {
    this.endRun();
    this.alternatives[edge]();
  }

  finish(): ProseWithTables {
    this.endBlock();
    this.addAsides();
    this.links.resolve();
    const { sentences, sections, samples } = this;
    if (this.isFileDisabled) return { sentences: [], sections, samples: [], tables: [] };
    return { sentences, sections, samples, tables: this.tables.finish() };
  }

  private takeIgnoreNext(): boolean {
    const { ignoresNext } = this;
    this.ignoresNext = false;
    return ignoresNext;
  }

  private dropLastBlock(): void {
    if (this.inLastBlock > 0) this.asides.length = this.asidesBeforeLastBlock;
    this.tables.dropLastBlock();
    this.sentences.length -= this.inLastBlock;
    this.inLastBlock = 0;
    this.run++;
  }

  private addAsides(): void {
    for (const aside of this.asides) {
      this.run++;
      this.addSentences(aside.inline, aside.container, false, aside);
      this.run++;
    }
    this.asides = [];
  }

  private addCell(inline: InlineText): void {
    const end = inline.value.trimEnd().length;
    if (end === 0) return;
    const span = this.source.originalSpan(inline.sourceOf({ start: 0, end }, "with markup"));
    const [next, section, text] = [
      this.sentences.length,
      this.sections.length - 1,
      normalise(inline.textOf({ start: 0, end })).trim(),
    ];
    this.tables.add({ ...span, text, next, section, alternative: this.alternatives.current });
  }

  private announceMarks({ marks }: InlineText): void {
    if (this.listener) for (const mark of marks) this.listener.mark(mark);
  }

  private addSentences(inline: InlineText, container: Sentence["container"], isIgnored: boolean, aside?: Aside): void {
    const places = splitSentences(inline.value);
    if (places.length === 0) return;
    const locate = (place: Span): Span => this.source.originalSpan(inline.sourceOf(place, "with markup"));
    const block = locate({ start: places[0]!.start, end: places.at(-1)!.end });
    const { run, opensCallout, isDrawn, html } = this;
    const section = this.sections.length - 1;
    const alternative = aside ? aside.alternative : this.alternatives.current;
    const cell = this.source.cellAt?.(block.start);
    const links = inline.marks.filter(({ kind, target }) => target && (kind === "link" || kind === "reference"));
    links.sort((a, b) => b.start - a.start);
    let previousEnd = 0;
    for (const place of places) {
      const text = normalise(inline.textOf(place)).trimEnd();
      if (!hasWords(text)) continue;
      checkSentenceLength(text.length);
      const { start, end } = locate(place);
      // One piece of markup can stand for text with a stop inside it, and ranges must not overlap.
      if (start < previousEnd) continue;
      previousEnd = end;
      const plain: Sentence = { start, end, text, container, block, run, section, ...(cell && { cell }) };
      const sentence = alternative ? { ...plain, alternative } : plain;
      const own: Mark[] = [];
      while (links.length > 0 && this.source.originalOffset(links.at(-1)!.start) < end) own.push(links.pop()!);
      this.links.use(sentence, own);
      if (!isIgnored) this.sentences.push(sentence);
      if (!aside) this.listener?.sentence(sentence, inline, place, { opensCallout, isDrawn, html });
    }
  }
}

/** Whether there is a letter outside inline code. */
function hasWords(text: string): boolean {
  return /^[A-Za-z]/.test(text) || /\p{L}/u.test(text.replace(/`[^`]*`/g, ""));
}
