// Which part of a passage a link can stand for.
import { countWords, type Sentence } from "../prose";
import type { Page, Sites } from "../site";
import { isWordsOnly, keyOf, PLAIN_GAP, reasonForLosing } from "./check";
import { continuationOf, findLine, hasMarker, leadOf, lineBelow } from "./lines";
import { afterMarkup, holds, overlaps, sliceOf, startsAttributes } from "./spans";
import { syntaxOf } from "./syntax";
import type { Reason } from "./types";

/** A bold phrase that serves as a heading, like **Details**. */
const RUN_IN_HEADING = /^(\*\*|__)[^*_.!?]+\1:?$/;
/** Keeps the search short in a passage of hundreds of items. */
const MOST_RETRIES = 10;
const NUMBERED = /\d|\. /;

/** Why a sentence must stay where it is, if it must. */
function whyKept(page: Page, sentence: Sentence, drops: ReadonlySet<string>, sites: Sites): Reason | undefined {
  const syntax = syntaxOf(page);
  if (page.settingOf(sentence).isDrawn) return "table";
  if (syntax.isLiteral?.(sentence, page, sites)) return "html";
  // A list of attributes belongs to what stands before it.
  const extent = startsAttributes(page.source, sentence.end)
    ? { ...sentence, end: afterMarkup(page.marks, sentence.end) }
    : sentence;
  for (const mark of page.marks.filter((each) => overlaps(each, extent))) {
    if (!holds(extent, mark)) return "cutsMarkup";
    if (syntax.isDefinition?.(mark, page)) return "anchor";
    if (!isWordsOnly(mark) && !drops.has(keyOf(mark, page, sites))) return reasonForLosing(mark);
  }
  return undefined;
}

function whyNotFirst(page: Page, [first, ...others]: readonly Sentence[]): Reason | undefined {
  const { block, container, start } = first!;
  const previous = page.sentences[page.sentences.indexOf(first!) - 1];
  const isLabel = (sentence: Sentence | undefined): boolean => /^\S+ ?:$/.test(sentence?.text ?? "");
  const isLabelled = previous?.block.start === block.start && isLabel(previous);
  if (page.settingOf(first!).opensCallout || isLabelled || (isLabel(first) && others[0]?.block.start === block.start)) {
    return "callout";
  }
  // A link that stands for several items must not hang from the end of another.
  const hangs =
    container !== "paragraph" && start > block.start && others.some((other) => other.block.start !== block.start);
  return hangs || RUN_IN_HEADING.test(sliceOf(page.source, first!)) ? "structure" : undefined;
}

function whyNotLast(page: Page, piece: readonly Sentence[]): Reason | undefined {
  const [first, last] = [piece[0]!, piece.at(-1)!];
  if (/[:：]$/.test(last.text) || /^\s*::/.test(page.source.slice(last.end, last.end + 4))) return "leadIn";
  if (RUN_IN_HEADING.test(sliceOf(page.source, last))) return "structure";
  if (first.block.start === last.block.start) return undefined;

  // The blocks that go must leave no item without its list, its parent, its lead-in or its number.
  const shapeAt = (offset: number): string => leadOf(page, offset).replace(/\d+/g, "1");
  const [top, bottom] = [shapeAt(first.block.start), shapeAt(last.block.start)];
  const isOutside = ({ block }: Sentence): boolean => shapeAt(block.start).length < top.length;
  if (piece.some(isOutside)) return "structure";
  const next = findLine(page.source, last.block.end, lineBelow, ({ text }) => !/^[ >]*$/.test(text));
  const after = next ? (page.format === "asciidoc" && next.text === "+" ? "  " : shapeAt(next.end)) : "";
  const isWhole = last.end === last.block.end;
  if (!hasMarker(bottom) && (bottom === top || bottom === continuationOf(top))) return undefined;
  if (bottom === top && !NUMBERED.test(top)) return undefined;
  const goesOn =
    after !== "" &&
    (after === top
      ? NUMBERED.test(top) && bottom === top
      : hasMarker(after)
        ? after.length >= top.length
        : after.length > top.length);
  return goesOn || !isWhole ? "structure" : undefined;
}

/** The longest stretch of a passage that can go as one piece. `drops` are the links and variables that the twin has. */
export function removablePart(
  page: Page,
  passage: readonly Sentence[],
  drops: ReadonlySet<string>,
  fewestWords: number,
  sites: Sites,
): Sentence[] | Reason {
  const reasons: Reason[] = [];
  const objects = (reason: Reason | undefined): boolean => reason !== undefined && reasons.push(reason) > 0;
  const pieces: Sentence[][] = [[]];
  for (const sentence of passage) {
    const previous = pieces.at(-1)!.at(-1);
    if (previous && !PLAIN_GAP.test(page.source.slice(previous.end, sentence.start))) pieces.push([]);
    if (objects(whyKept(page, sentence, drops, sites))) pieces.push([]);
    else pieces.at(-1)!.push(sentence);
  }
  // What is cut from the end of a piece may hold another.
  let retries = MOST_RETRIES;
  for (const piece of pieces) {
    while (piece.length > 0 && objects(whyNotFirst(page, piece))) piece.shift();
    const rest: Sentence[] = [];
    while (piece.length > 0 && objects(whyNotLast(page, piece))) rest.unshift(piece.pop()!);
    if (rest.length > 1 && retries-- > 0) pieces.push(piece.length > 0 ? rest : rest.slice(1));
  }
  const sizeOf = (piece: Sentence[]): number => piece.reduce((sum, { text }) => sum + countWords(text), 0);
  const longest = pieces.reduce((best, piece) => (sizeOf(piece) > sizeOf(best) ? piece : best));
  const isEnough = sizeOf(longest) >= fewestWords || longest.length === passage.length;
  return isEnough ? longest : (reasons[0] ?? "structure");
}
