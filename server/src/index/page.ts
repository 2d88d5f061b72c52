import { deflateRawSync, inflateRawSync } from "node:zlib";
import { contentHash } from "../content";
import { includedPathsIn, readProse } from "../prose";
import type { Format } from "../prose/formats";
import type { Prose, Section, Sentence, Span } from "../prose/types";
import { documentOf, type Document } from "./document";
import { keyedFactsOf, type KeyedFact } from "./facts";
import { saysItIsGenerated } from "./generatedMarks";
import { isNamedAfterCode } from "./marks";
import { factsOfSample, type SampleFacts } from "./samples";
import { keyOf, packJson, unpackJson } from "./table";

export interface Heading extends Pick<Section, "title" | "level" | "parent"> {
  readonly isCode: boolean;
}

/** What a page holds. The rules read all but the last two, which only what is shown needs. */
export interface PageData {
  /** A row of `FIELDS` for each sentence. */
  readonly cells: Int32Array;
  /** JSON. */
  readonly headings: Uint8Array;
  /** JSON. */
  readonly samples: Uint8Array;
  /** JSON. */
  readonly keyedFacts: Uint8Array;
  /** Compressed JSON. */
  readonly source: Uint8Array;
  /** Compressed JSON. It is apart from the source, since a report needs no more than that of most pages. */
  readonly prose: Uint8Array;
}

export interface ParsedPage extends PageData {
  readonly texts: readonly string[];
  readonly includes: readonly string[];
  readonly isMarkedGenerated: boolean;
}

export interface PageFacts {
  /** Stays the same while the file is in the index. */
  readonly id: number;
  readonly file: string;
  /** Relative to the root, with forward slashes. */
  readonly name: string;
  readonly format: Format;
  /** Of the format and the source. */
  readonly hash: string;
  /** The paths of the files that it includes, as they are written. */
  readonly includes: readonly string[];
  readonly isMarkedGenerated: boolean;
}

/** Knows the texts that a page has the numbers of. */
export interface Spellings {
  textOf(spelling: number): string;
  /** `NONE` for a sentence that the configuration ignores. */
  statementOf(spelling: number): number;
}

const [SPELLING, RUN, BLOCK, SECTION, CONTAINER, SET, OPTION, LINKS] = [0, 1, 2, 3, 4, 5, 6, 7];
const [START, END, NOTEBOOK_CELL, FIELDS] = [8, 9, 10, 11];
const CONTAINERS = ["paragraph", "item", "cell"] as const;
const NO_ALTERNATIVE = { set: -1, option: -1 };

function compressed(value: unknown): Uint8Array {
  // The copy lets go of the rest of zlib's buffer.
  return new Uint8Array(deflateRawSync(JSON.stringify(value), { level: 1 }));
}

export function hashOfSource(source: string, format: Format): string {
  return contentHash(`${format}\n${source}`);
}

/** Throws `ProseLimitError` for a source that is past a limit. A sentence's spelling is its index, until `respell`. */
export function parsePage(source: string, format: Format): ParsedPage {
  const { tables, ...prose } = readProse(source, format);
  const cells = new Int32Array(FIELDS * prose.sentences.length);
  prose.sentences.forEach((sentence, index) => {
    const { run, block, section, container, links, alternative: { set, option } = NO_ALTERNATIVE } = sentence;
    const linksKey = links ? 1 + (keyOf(links.join("\n"))[0] % 2 ** 30) : 0;
    cells.set([index, run, block.start, section, CONTAINERS.indexOf(container), set, option, linksKey], FIELDS * index);
    cells.set([sentence.start, sentence.end, sentence.cell ?? 0], FIELDS * index + START);
  });
  const headings = prose.sections.map((section): Heading => {
    const { title, level, parent } = section;
    return { title, level, parent, isCode: isNamedAfterCode(section, source) };
  });
  return {
    cells,
    headings: packJson(headings),
    samples: packJson(prose.samples.map((sample) => factsOfSample(source, sample))),
    keyedFacts: packJson(keyedFactsOf(source, { ...prose, tables })),
    source: compressed(source),
    prose: compressed(prose),
    texts: prose.sentences.map(({ text }) => text),
    includes: includedPathsIn(source),
    isMarkedGenerated: saysItIsGenerated(source, format, prose),
  };
}

export function respell({ cells }: ParsedPage, index: number, spelling: number): void {
  cells[FIELDS * index + SPELLING] = spelling;
}

/** One version of a file. It never changes, but its texts and statements hold only while it is in the index. */
export class Page {
  readonly id: number;
  readonly name: string;
  readonly folder: string;
  readonly length: number;
  private parsedHeadings: readonly Heading[] | undefined;
  private parsedSamples: readonly SampleFacts[] | undefined;
  private parsedKeyedFacts: readonly KeyedFact[] | undefined;
  private opened: WeakRef<Document> | undefined;

  constructor(
    readonly facts: PageFacts,
    readonly data: PageData,
    private readonly spellings: Spellings,
  ) {
    [this.id, this.name, this.length] = [facts.id, facts.name, data.cells.length / FIELDS];
    this.folder = this.name.slice(0, Math.max(0, this.name.lastIndexOf("/")));
  }

  get headings(): readonly Heading[] {
    return (this.parsedHeadings ??= unpackJson(this.data.headings) as Heading[]);
  }

  /** One for each of `document().samples`. */
  get samples(): readonly SampleFacts[] {
    return (this.parsedSamples ??= unpackJson(this.data.samples) as SampleFacts[]);
  }

  get keyedFacts(): readonly KeyedFact[] {
    return (this.parsedKeyedFacts ??= unpackJson(this.data.keyedFacts) as KeyedFact[]);
  }

  source(): string {
    return this.opened?.deref()?.source ?? (unpackJson(inflateRawSync(this.data.source)) as string);
  }

  /** The same object for as long as anyone holds it. */
  document(): Document {
    let document = this.opened?.deref();
    if (!document) {
      const [source, prose] = [this.source(), unpackJson(inflateRawSync(this.data.prose)) as Prose];
      this.opened = new WeakRef((document = documentOf(this.facts.file, source, this.facts.format, prose)));
    }
    return document;
  }

  spellingAt(index: number): number {
    return this.cell(index, SPELLING);
  }

  textAt(index: number): string {
    return this.spellings.textOf(this.spellingAt(index));
  }

  statementAt(index: number): number {
    return this.spellings.statementOf(this.spellingAt(index));
  }

  /** Of the source, from the start of one sentence to the end of another. */
  spanOf(first: number, last: number): Span {
    return { start: this.cell(first, START), end: this.cell(last, END) };
  }

  /** `Sentence.cell`. */
  notebookCellAt(index: number): number | undefined {
    return this.cell(index, NOTEBOOK_CELL) || undefined;
  }

  /** Equal for sentences whose links are written alike, and 0 for one with none. */
  linksKeyAt(index: number): number {
    return this.cell(index, LINKS);
  }

  /** `Sentence.links`. It unpacks the document, so compare `linksKeyAt` first. */
  linksAt(index: number): readonly string[] {
    return (this.linksKeyAt(index) ? this.document().sentences[index]!.links : undefined) ?? [];
  }

  containerAt(index: number): Sentence["container"] {
    return CONTAINERS[this.cell(index, CONTAINER)]!;
  }

  alternativeAt(index: number): Sentence["alternative"] {
    const set = this.cell(index, SET);
    return set === NO_ALTERNATIVE.set ? undefined : { set, option: this.cell(index, OPTION) };
  }

  /** `Sentence.section`. */
  sectionAt(index: number): number {
    return this.cell(index, SECTION);
  }

  /** The index of the first sentence after a heading, or `length` if there is none. */
  firstSentenceOf(section: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.sectionAt(middle) < section) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The innermost first. */
  headingsAt(index: number): Heading[] {
    return this.headingsOf(this.sectionAt(index));
  }

  /** The same for a section's index, as a sample has. */
  headingsOf(section: number): Heading[] {
    const { headings } = this;
    const around: Heading[] = [];
    for (let one = headings[section]; one; one = headings[one.parent]) around.push(one);
    return around;
  }

  /** This and `inOneBlock` are false for an index outside the page. */
  inOneRun(a: number, b: number): boolean {
    return this.cell(a, RUN) === this.cell(b, RUN);
  }

  inOneBlock(a: number, b: number): boolean {
    return this.cell(a, BLOCK) === this.cell(b, BLOCK);
  }

  private cell(index: number, field: number): number {
    // A read past the end would do, but V8 makes all reads slow after one.
    return index >= 0 && index < this.length ? this.data.cells[FIELDS * index + field]! : NaN;
  }
}
