import { compareText } from "../content";
import { Page, type PageData, type PageFacts } from "./page";
import { changeBetween, type PageChange } from "./pageChange";
import type { Place } from "./places";
import type { Statement, Statements } from "./statements";
import { bytesOf, NONE, packJson, unpackJson } from "./table";

const PARTS = ["cells", "headings", "samples", "keyedFacts", "source", "prose"] as const;

/** Each part of all the pages lies end to end, and `list` has their facts and their lengths in bytes. */
export type StoredPages = Record<"list" | keyof PageData, Uint8Array>;

/** The pages of one folder. What is worked out from them all is kept by `version`, which is replaced when one changes. */
export interface Folder {
  readonly pages: Set<Page>;
  version: object;
}

/** Where each statement stands: those of `statement` are from `starts[statement]` to the next one's start. */
interface PlaceIndex {
  readonly starts: Int32Array;
  /** A page's id and an index for each place. */
  readonly places: Int32Array;
}

/** The pages' ids in the order of their names, and by id where each stands in that. */
interface Order {
  readonly ids: readonly number[];
  readonly ranks: Int32Array;
}

export class Pages {
  readonly byFile = new Map<string, Page>();
  readonly byId: (Page | undefined)[] = [];
  readonly folders = new Map<string, Folder>();
  sentences = 0;
  private order: Order | undefined;
  private placeIndex: PlaceIndex | undefined;
  /** Holds each `placeIndex` in turn. A new one for each edit would leave megabytes for the collector. */
  private room = new Int32Array();

  constructor(
    private readonly statements: Statements,
    stored?: StoredPages,
  ) {
    if (!stored) return;
    const ends = { cells: 0, headings: 0, samples: 0, keyedFacts: 0, source: 0, prose: 0 };
    for (const [facts, ...lengths] of unpackJson(stored.list) as [PageFacts, ...number[]][]) {
      const take = (part: keyof PageData): Uint8Array =>
        stored[part].subarray(ends[part], (ends[part] += lengths[PARTS.indexOf(part)]!));
      const cells = take("cells");
      const data = {
        cells: new Int32Array(cells.buffer, cells.byteOffset, cells.length / 4),
        headings: take("headings"),
        samples: take("samples"),
        keyedFacts: take("keyedFacts"),
        source: take("source"),
        prose: take("prose"),
      };
      this.enter(new Page(facts, data, statements));
    }
  }

  /** Puts a page in place of the file's old one, or with no page takes that out. */
  replace(file: string, content?: readonly [Omit<PageFacts, "id" | "file">, PageData]): PageChange {
    const { statements } = this;
    const old = this.byFile.get(file);
    const page = content && new Page({ ...content[0], id: old?.id ?? this.byId.length, file }, content[1], statements);
    if (old) this.leave(old);
    if (page) this.enter(page);
    if (!old || !page) this.order = undefined;
    this.placeIndex = undefined;

    const change = changeBetween(old, page);
    for (let index = change.start; index < change.oldEnd; index++) statements.count(old!.spellingAt(index), -1);
    for (let index = change.start; index < change.end; index++) statements.count(page!.spellingAt(index), 1);
    return change;
  }

  /** Call this and `forgetFolders` when statements may have come to be ignored, or ceased to be. */
  forgetPlaces(): void {
    this.placeIndex = undefined;
  }

  forgetFolders(): void {
    for (const folder of this.folders.values()) folder.version = {};
  }

  /** Orders two ids as the pages' names do. */
  compare(a: number, b: number): number {
    const { ranks } = (this.order ??= this.sortByName());
    return ranks[a]! - ranks[b]!;
  }

  /** In the order of the pages' names. */
  placesOf(statement: Statement): Place[] {
    if (statement === NONE) return [];
    const { starts, places } = (this.placeIndex ??= this.indexPlaces());
    const found: Place[] = [];
    for (let at = starts[statement]!; at < starts[statement + 1]!; at++)
      found.push({ page: this.byId[places[2 * at]!]!, index: places[2 * at + 1]! });
    return found;
  }

  /** The same as `placesOf(statement)[number]`. */
  placeOf(statement: Statement, number: number): Place {
    const { starts, places } = (this.placeIndex ??= this.indexPlaces());
    const at = starts[statement]! + number;
    return { page: this.byId[places[2 * at]!]!, index: places[2 * at + 1]! };
  }

  store(): StoredPages {
    const pages = [...this.byFile.values()];
    const joined = (part: keyof PageData): Uint8Array => Buffer.concat(pages.map(({ data }) => bytesOf(data[part])));
    return {
      list: packJson(pages.map(({ facts, data }) => [facts, ...PARTS.map((part) => data[part].byteLength)])),
      cells: joined("cells"),
      headings: joined("headings"),
      samples: joined("samples"),
      keyedFacts: joined("keyedFacts"),
      source: joined("source"),
      prose: joined("prose"),
    };
  }

  private enter(page: Page): void {
    this.byFile.set(page.facts.file, (this.byId[page.id] = page));
    const pages = this.folders.get(page.folder)?.pages ?? new Set();
    this.folders.set(page.folder, { pages: pages.add(page), version: {} });
    this.sentences += page.length;
  }

  private leave(page: Page): void {
    this.byFile.delete(page.facts.file);
    this.byId[page.id] = undefined;
    const folder = this.folders.get(page.folder)!;
    folder.pages.delete(page);
    folder.version = {};
    if (folder.pages.size === 0) this.folders.delete(page.folder);
    this.sentences -= page.length;
  }

  private sortByName(): Order {
    const ids = [...this.byFile.values()].sort((a, b) => compareText(a.name, b.name)).map(({ id }) => id);
    const ranks = new Int32Array(this.byId.length);
    ids.forEach((id, rank) => (ranks[id] = rank));
    return { ids, ranks };
  }

  /** A counting sort, which is quick enough to do afresh after every edit. */
  private indexPlaces(): PlaceIndex {
    const { ids } = (this.order ??= this.sortByName());
    const [ofStarts, ofPlaces] = [this.statements.size + 2, 2 * this.sentences];
    const length = ofStarts + ofPlaces + this.sentences;
    if (this.room.length < length) this.room = new Int32Array(length + (length >> 3));
    const starts = this.room.subarray(0, ofStarts).fill(0);
    const [places, statements] = [this.room.subarray(ofStarts), this.room.subarray(ofStarts + ofPlaces)];
    let at = 0;
    for (const id of ids) {
      const page = this.byId[id]!;
      for (let index = 0; index < page.length; index++) starts[(statements[at++] = page.statementAt(index)) + 2]!++;
    }
    for (let next = 2; next < starts.length; next++) starts[next]! += starts[next - 1]!;

    at = 0;
    for (const id of ids) {
      for (let index = 0, { length } = this.byId[id]!; index < length; index++) {
        const slot = starts[statements[at++]! + 1]!++;
        places[2 * slot] = id;
        places[2 * slot + 1] = index;
      }
    }
    return { starts, places };
  }
}
