// The stretches of a page that can be one side of a pair.
import type { Document } from "../../index/document";
import type { Page } from "../../index/page";
import type { LocatedSection, SectionName } from "./types";

export interface Part {
  readonly page: Page;
  readonly scope: SectionName["scope"];
  /** The index of its heading, or -1. */
  readonly heading: number;
  /** The indexes of its sentences. */
  readonly start: number;
  readonly end: number;
}

const MOST_LINKED_ITEMS = 2 / 3;

export function sizeOf({ start, end }: Part): number {
  return end - start;
}

export function overlap(a: Part, b: Part): boolean {
  return a.page === b.page && a.start < b.end && b.start < a.end;
}

/** Such as a table of contents, which repeats what it points to by design: most of it is items of one linked sentence. */
export function isListOfLinks({ page, start, end }: Part): boolean {
  let entries = 0;
  for (let at = start; at < end; at++) {
    const isAlone = !page.inOneBlock(at - 1, at) && !page.inOneBlock(at + 1, at);
    if (isAlone && page.linksKeyAt(at) && page.containerAt(at) === "item") entries++;
  }
  return entries > MOST_LINKED_ITEMS * (end - start);
}

const outlines = new WeakMap<Page, Map<number, Part[]>>();

/** By a heading's index, the parts around its own sentences. Of those with the same sentences, the plainest stays. */
function outlineOf(page: Page): Map<number, Part[]> {
  const { headings, length } = page;
  type Growing = Omit<Part, "end"> & { end: number };
  const [openings, sections] = [new Map<number, Growing>(), new Map<number, Growing>()];
  const add = (
    parts: Map<number, Growing>,
    scope: Part["scope"],
    heading: number,
    start: number,
    end: number,
  ): void => {
    if (parts.has(heading)) parts.get(heading)!.end = end;
    else parts.set(heading, { page, scope, heading, start, end });
  };
  for (let start = 0, end = 0; start < length; start = end) {
    const own = page.sectionAt(start);
    while (end < length && page.sectionAt(end) === own) end++;
    add(openings, "opening", own, start, end);
    for (let at = own; at >= 0; at = headings[at]!.parent) add(sections, "section", at, start, end);
  }

  const whole: Part = { page, scope: "page", heading: headings[0]?.level === 1 ? 0 : -1, start: 0, end: length };
  const outline = new Map<number, Part[]>();
  for (const [heading, opening] of openings) {
    const around = [whole];
    for (let at = heading; at >= 0; at = headings[at]!.parent) around.push(sections.get(at)!);
    around.push(opening);
    outline.set(
      heading,
      around.filter((part, at) => around.findIndex((other) => sizeOf(other) === sizeOf(part)) === at),
    );
  }
  return outline;
}

export function partsAround(page: Page, index: number): readonly Part[] {
  if (!outlines.has(page)) outlines.set(page, outlineOf(page));
  return outlines.get(page)!.get(page.sectionAt(index))!;
}

export function nameOf({ page, scope, heading }: Part): SectionName {
  const title = page.headings[heading]?.title ?? "";
  const nth = page.headings.filter((other, at) => at < heading && other.title === title).length;
  return { file: page.facts.file, scope, title, nth };
}

/** Undefined if the document has no such heading any more. */
export function locate(document: Document, { file, scope, title, nth }: SectionName): LocatedSection | undefined {
  const { sections, source } = document;
  const own = scope === "page" ? undefined : sections.filter((section) => section.title === title)[nth];
  if (!own && scope !== "page" && (title !== "" || scope === "section")) return undefined;
  const start = own?.start ?? 0;
  const next = scope === "opening" ? sections[own ? sections.indexOf(own) + 1 : 0] : undefined;
  const end = next?.start ?? own?.end ?? source.length;
  const range = { start: document.positionAt(start), end: document.positionAt(end) };
  return { file, scope, title, nth, start, end, range };
}
