import type { Sentence } from "../prose/types";
import type { Page, Statement } from "./corpus";
import type { Occurrence, Spot } from "../rules/finding";
import { differingWords } from "./wordDiff";

/** The index of a sentence in a page. */
export interface Place {
  readonly page: Page;
  readonly index: number;
}

/** Sentences in a row. With a length of 0 it is the point before `index`. */
export interface Stretch extends Place {
  readonly length: number;
}

export function keyOf({ page, index }: Place): string {
  return `${index} ${page.name}`;
}

export function sentenceAt({ page, index }: Place): Sentence {
  return page.text.sentences[index]!;
}

export function sentencesIn({ page, index, length }: Stretch): Sentence[] {
  return page.text.sentences.slice(index, index + length);
}

export function statementsIn({ page, index, length }: Stretch): (Statement | undefined)[] {
  return page.statements.slice(index, index + length);
}

export function placesIn({ page, index, length }: Stretch): Place[] {
  return Array.from({ length }, (_, offset) => ({ page, index: index + offset }));
}

export function textIn(stretch: Stretch): string {
  return sentencesIn(stretch)
    .map(({ text }) => text)
    .join(" ");
}

export function occurrenceAt({ page, index }: Place, length: number): Omit<Occurrence, "role"> {
  const { text } = page;
  const sentences = text.sentences.slice(index, index + length);
  const [start, end] = [sentences[0]!.start, sentences.at(-1).end];
  const range = { start: text.positionAt(start), end: text.positionAt(end) };
  return { file: text.file, start, end, range, text: text.source.slice(start, end), sentences };
}

/** The stretch as it differs from `otherWording`. An empty one clings to a sentence of `within`, the one before if it can. */
export function spotAt(stretch: Stretch, otherWording: string, within: Stretch = stretch): Spot {
  const { page, index, length } = stretch;
  const { sentences } = page.text;
  const start = length === 0 && index > within.index ? sentences[index - 1]!.end : sentences[index]!.start;
  const end = length === 0 ? start : sentences[index + length - 1]!.end;
  const wording = textIn(stretch);
  const range = { start: page.text.positionAt(start), end: page.text.positionAt(end) };
  return { start, end, range, wording, differences: differingWords(wording, otherWording) };
}
