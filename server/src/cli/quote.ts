import wrapAnsi from "wrap-ansi";
import type { Span } from "../prose/types";
import { colours, printable } from "./output";

export type Side = "first" | "second";

const MAX_LINE_WIDTH = 120;
/** The brackets are those of `git diff --word-diff`. */
const MARKS = {
  first: { open: "[-", close: "-]", colour: colours.red },
  second: { open: "{+", close: "+}", colour: colours.green },
};

/** Marks that only spaces or commas separate read better as one. */
export function joinNeighbours(text: string, spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans) {
    const last = joined.at(-1);
    if (last && /^[ ,/-]*$/.test(text.slice(last.end, start))) joined[joined.length - 1] = { start: last.start, end };
    else joined.push({ start, end });
  }
  return joined;
}

function mark(text: string, spans: readonly Span[], side: Side, inColour: boolean): string {
  const { open, close, colour } = MARKS[side];
  // Each word is coloured apart, so that a line may break between them.
  const emphasise = (words: string): string =>
    inColour ? words.replace(/\S+/g, (word) => colours.bold(colour(word))) : open + words + close;
  let [marked, at] = ["", 0];
  for (const { start, end } of joinNeighbours(text, spans)) {
    marked += printable(text.slice(at, start)) + emphasise(printable(text.slice(start, end)));
    at = end;
  }
  return marked + printable(text.slice(at));
}

export function bracketed(text: string, spans: readonly Span[], side: Side): string {
  return mark(text, spans, side, false);
}

/** Breaks lines on a terminal only, so that piped output can be searched. */
function wrap(text: string, indent: number): string[] {
  if (!process.stdout.isTTY) return [text];
  const width = Math.min(process.stdout.columns || MAX_LINE_WIDTH, MAX_LINE_WIDTH) - indent - 1;
  return wrapAnsi(text, width).split("\n");
}

/** A user's sentence as indented lines, with the spans marked. The bar keeps a CI runner from reading it as a command. */
export function quote(text: string, spans: readonly Span[] = [], side: Side = "first"): string[] {
  return wrap(mark(text, spans, side, colours.isColorSupported), 6).map((line) => `    ${colours.dim("|")} ${line}`);
}
