import { compareText } from "../content";
import type { Page } from "./page";

/** The index of a sentence in a page. */
export interface Place {
  readonly page: Page;
  readonly index: number;
}

/** Sentences in a row. With a length of 0 it is the point before `index`. */
export interface Stretch extends Place {
  readonly length: number;
}

export function comparePlaces(a: Place, b: Place): number {
  return a.page === b.page ? a.index - b.index : compareText(a.page.name, b.page.name);
}

/** A number for a place, given its page's id. */
export function placeKey(page: number, index: number): number {
  return page * 2 ** 24 + index;
}

export function wholeOf(page: Page): Stretch {
  return { page, index: 0, length: page.length };
}

export function placesIn({ page, index, length }: Stretch): Place[] {
  const places: Place[] = [];
  for (let at = index; at < index + length; at++) places.push({ page, index: at });
  return places;
}

export function statementAt({ page, index }: Place): number {
  return page.statementAt(index);
}

export function textAt({ page, index }: Place): string {
  return page.textAt(index);
}

export function textIn(stretch: Stretch): string {
  return stretch.length === 1 ? textAt(stretch) : placesIn(stretch).map(textAt).join(" ");
}

export function isItem({ page, index }: Place): boolean {
  return page.containerAt(index) === "item";
}

/** The run of `Sentence.run` that holds the place. No passage leaves its run. */
export function runAround({ page, index: at }: Place): Stretch {
  let [index, end] = [at, at + 1];
  while (page.inOneRun(index - 1, at)) index--;
  while (page.inOneRun(end, at)) end++;
  return { page, index, length: end - index };
}

/** Each run once, for places of which those in one page come together and in order. */
export function runsAround(places: readonly Place[]): Stretch[] {
  const runs: Stretch[] = [];
  for (const place of places) {
    const last = runs.at(-1);
    if (last?.page !== place.page || !place.page.inOneRun(last.index, place.index)) runs.push(runAround(place));
  }
  return runs;
}
