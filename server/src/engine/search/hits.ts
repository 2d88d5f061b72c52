// A place that was found, with its source.
import type { Document } from "../../index/document";
import type { Page } from "../../index/page";
import type { Place } from "../../index/places";
import { readStructure } from "../../prose";
import type { Sentence } from "../../prose/types";
import { sourceOf } from "../../report/present";
import type { Position, Range } from "../../rules/finding";
import type { SearchHit, SearchOptions } from "../types";

type Source = Pick<SearchHit, "file" | "indexes" | "start" | "end" | "range" | "text" | "sentences" | "isHeading">;

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}

/** The sentences that overlap the range, and the headings that start on its lines. */
function entriesIn(page: Page, { start, end }: Range): Set<number> {
  const document = page.document();
  const entries = new Set<number>();
  document.sentences.forEach((sentence, index) => {
    if (isBefore(document.positionAt(sentence.start), end) && isBefore(start, document.positionAt(sentence.end)))
      entries.add(index);
  });
  document.sections.forEach((section, index) => {
    const position = document.positionAt(section.start);
    if (position.line >= start.line && isBefore(position, end)) entries.add(page.length + index);
  });
  return entries;
}

export function leavingOut(except: SearchOptions["except"]): (page: Page) => ReadonlySet<number> {
  return (page) => (page.facts.file === except?.file ? entriesIn(page, except.range) : new Set());
}

/** Only an edit needs to know where a title stands, so the index does not. */
function headingAt({ source, format, sections, sentences }: Document, section: number): Sentence {
  const { start, end } = readStructure(source, format).titles[section]!.source;
  const span = { start: end - source.slice(start, end).trimStart().length, end };
  const cell = sentences.find((sentence) => sentence.start > start)?.cell;
  return {
    ...span,
    ...(cell && { cell }),
    text: sections[section]!.title,
    container: "paragraph",
    block: span,
    run: -1,
    section,
  };
}

export function sourceAt({ page, index }: Place): Source {
  const [document, { file }] = [page.document(), page.facts];
  if (index < page.length) {
    return { file, indexes: { start: index, end: index + 1 }, ...sourceOf(document, index, 1), isHeading: false };
  }
  const sentences = [headingAt(document, index - page.length)];
  const next = page.firstSentenceOf(index - page.length);
  return { file, indexes: { start: next, end: next }, ...sourceOf({ ...document, sentences }, 0, 1), isHeading: true };
}

/** What to set against a text of `length` sentences, whose sentence at `offset` found the place. */
export function passageAt(place: Place, offset: number, length: number): Range {
  const { page, index } = place;
  if (index >= page.length) return sourceAt(place).range;
  let [first, last] = [index, index];
  while (page.inOneBlock(first - 1, index) || (index - first < offset && page.inOneRun(first - 1, index))) first--;
  while (page.inOneBlock(last + 1, index) || (last - first + 1 < length && page.inOneRun(last + 1, index))) last++;
  return sourceOf(page.document(), first, last - first + 1).range;
}
