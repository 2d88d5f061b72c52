import type { Range } from "vscode-languageserver/node";
import { InputError } from "../errors";
import { formatOf, readFragment, readProse } from "../prose";
import type { Sentence, Span } from "../prose/types";
import { overlaps } from "./changes";
import type { Context } from "./context";
import type { Passage } from "./protocol";

export interface PassageSentence {
  readonly text: string;
  /** Where it was read in a page. */
  readonly range?: Range;
}

function proseIn({ uris, buffers, projects }: Context, { text, isPlain, uri, range }: Passage): PassageSentence[] {
  const file = uri === undefined ? undefined : uris.fileOf(uri);
  const buffer = file === undefined ? undefined : buffers.of(file);
  const analysed = file === undefined ? undefined : projects.of(file)?.snapshot?.documents.get(file);
  const format =
    analysed?.format ??
    buffer?.format ??
    (file === undefined ? undefined : formatOf(file)) ??
    (isPlain ? "text" : "markdown");
  const lines = buffer?.document ?? analysed;
  let loose = text;
  if (lines && range) {
    const source = buffer?.document.getText() ?? analysed!.source;
    const { start, end } = uris.rangeInSource(uri!, range);
    const wanted: Span = { start: lines.offsetAt(start), end: lines.offsetAt(end) };
    const placed = ({ text, start, end, cell }: Sentence): PassageSentence =>
      cell ? { text } : { text, range: { start: lines.positionAt(start), end: lines.positionAt(end) } };
    // Read in place, an indented list item stays prose and a fenced sentence stays code.
    const { sentences } = analysed?.source === source ? analysed : readProse(source, format);
    if (wanted.start === wanted.end) {
      return sentences.filter(({ start, end }) => start <= wanted.start && wanted.end <= end).map(placed);
    }
    const inside = sentences.filter((sentence) => overlaps(sentence, wanted));
    const isFragment = inside.length === 1 && (inside[0]!.start < wanted.start || wanted.end < inside[0]!.end);
    if (inside.length > 0 && !isFragment) return inside.map(placed);
    loose = source.slice(wanted.start, wanted.end);
  }
  const [{ sentences }, whole] = [readFragment(loose.trim(), format), loose.trim().replace(/\s+/g, " ")];
  return sentences.length > 0 || whole === "" ? sentences.map(({ text }) => ({ text })) : [{ text: whole }];
}

export function sentencesIn(context: Context, passage: Passage): PassageSentence[] {
  const sentences = proseIn(context, passage);
  if (sentences.length === 0) throw new InputError("There is no sentence here. Select some text.");
  return sentences;
}

/** A passage's sentences as plain text, a paragraph each. */
export function plainTextOf(context: Context, passage: Passage): string {
  const texts = sentencesIn(context, passage).map(({ text }) => text);
  return texts.join("\n\n");
}
