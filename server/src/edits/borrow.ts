// Writes words of one page for a place on another.
import type { Mark, Sentence, Span } from "../prose";
import type { Page, Sites } from "../site";
import { isWordsOnly, keyOf } from "./check";
import { lineBelow, newlineOf } from "./lines";
import { holds, isLink, marksIn, overlaps, rangeOfMark, sliceOf, sourceOfWords, startsAttributes } from "./spans";
import { syntaxOf } from "./syntax";
import { placeOf } from "./syntax/urls";
import { applyEdits, type Edit } from "./types";

const LINE_BREAK = /[ \t]*(?:\r\n?|\n)[ \t]*(?:>[ \t]*)*/g;

/** Some words of a sentence. */
export interface Words {
  readonly page: Page;
  readonly sentence: Sentence;
  /** A stretch of the sentence's text. */
  readonly range: Span;
}

export interface Borrowing {
  /** Whether markup comes along, where the format is the same. */
  readonly withMarkup: boolean;
  /** The keys of the marks that the new place has already. */
  readonly own: ReadonlySet<string>;
  /** Stretches of the text, and the source to write for each. They do not overlap. */
  readonly grafts?: readonly Edit[];
  /** Whether links come along that the new place lacks. */
  readonly addsLinks: boolean;
}

/** Fits source to a block: its wrapping, or the one line of a cell. */
function fitted(source: string, { page: from, sentence: theirs }: Words, to: Page, place: Sentence): string {
  const lines = source.replace(LINE_BREAK, "\n");
  const isCell = (page: Page, { container }: Sentence): boolean =>
    container === "cell" && page.format !== "restructuredtext";
  const text = isCell(from, theirs) ? lines.replaceAll("\\|", "|") : lines;
  if (isCell(to, place)) return text.replaceAll("\n", " ").replaceAll("|", "\\|");
  // AsciiDoc is often written with a line for each sentence.
  const { start, end } = to.format === "asciidoc" ? place : place.block;
  const second = lineBelow(to.source, start);
  if (!second || second.start >= end) return text.replaceAll("\n", " ");
  return text.replaceAll("\n", newlineOf(to.source) + /^[ \t>]*/.exec(sliceOf(to.source, second))![0]);
}

/** The words alone. Undefined if some of them stand for what only markup can show, such as a variable's value. */
function plainly({ page, sentence }: Words, range: Span, to: Page): string | undefined {
  if (range.start === range.end) return "";
  const [text, span] = [sliceOf(sentence.text, range), page.sourceOf(sentence, range)];
  const marks = page.marks.filter((mark) => overlaps(mark, span));
  const hasPlaceholder = /`\{/.test(text) && marks.some((mark) => !isWordsOnly(mark));
  // A sentence's text has a quote in place of a backtick in code.
  const needsMarkup = ({ kind, words, start }: Mark): boolean =>
    (kind === "code" && words !== undefined && sliceOf(page.source, words).includes("`")) ||
    kind === "image" ||
    (kind === "tag" && !words && !startsAttributes(page.source, start));
  // Each format strikes words out in its own way, if at all.
  return hasPlaceholder || text.includes("~~") || marks.some(needsMarkup) ? undefined : syntaxOf(to).write(text);
}

/** What must change in a mark's source for it to stand on another page. Undefined if it cannot. */
function adapted(mark: Mark, words: Words, to: Page, sites: Sites, { own, addsLinks }: Borrowing): Edit[] | undefined {
  const { page, sentence } = words;
  const { kind, start, end } = mark;
  const isOwn = own.has(keyOf(mark, page, sites));
  if (kind === "lineBreak") return [{ start, end, newText: /\s/.test(page.source[end] ?? "") ? "" : " " }];
  if (isWordsOnly(mark) || kind === "variable" || (kind === "tag" && isOwn)) return [];
  const leadsHere = [placeOf("", to, sites), syntaxOf(to).meaningOfSelf?.(to, sites)].includes(
    keyOf(mark, page, sites),
  );
  const moved =
    isLink(mark) && (isOwn || (addsLinks && !leadsHere)) ? syntaxOf(page).move(mark, page, to, sites) : undefined;
  if (moved) return moved;
  const range = rangeOfMark(page, sentence, mark);
  if (!range && (kind === "image" || (kind === "tag" && !startsAttributes(page.source, start)))) return undefined;
  const newText = range ? plainly(words, range, to) : "";
  // A footnote of reStructuredText stands after a space.
  const from =
    !range && page.source[start - 1] === " " && !/[\p{L}\d]/u.test(page.source[end] ?? "") ? start - 1 : start;
  return newText === undefined ? undefined : [{ start: from, end, newText }];
}

function withMarkup(words: Words, to: Page, sites: Sites, how: Borrowing): string | undefined {
  const { page, sentence, range } = words;
  const span = sourceOfWords(page, sentence, range);
  if (page.marks.some((mark) => overlaps(mark, span) && !holds(span, mark) && !holds(mark, span))) return undefined;
  const edits = (how.grafts ?? []).map((graft): Edit => {
    const bare = sourceOfWords(page, sentence, graft);
    // It takes the place of any markup around the same words.
    const around = page.marks.find(
      (mark) => mark.words && holds(span, mark) && holds(mark, bare) && sameWords(mark, graft),
    );
    return { ...(around ?? bare), newText: graft.newText };
  });
  function sameWords(mark: Mark, graft: Span): boolean {
    const own = rangeOfMark(page, sentence, mark);
    return own?.start === graft.start && own.end === graft.end;
  }
  for (const mark of marksIn(page, span)) {
    if (edits.some((edit) => holds(edit, mark))) continue;
    const own = adapted(mark, words, to, sites, how);
    if (!own || own.some((edit) => edits.some((other) => overlaps(edit, other)))) return undefined;
    edits.push(...own);
  }
  const local = edits.map(({ start, end, newText }) => ({ start: start - span.start, end: end - span.start, newText }));
  return applyEdits(
    sliceOf(page.source, span),
    local.sort((a, b) => a.start - b.start),
  );
}

function withoutMarkup(words: Words, to: Page, { grafts = [] }: Borrowing): string | undefined {
  const pieces = grafts.flatMap(({ start, newText }, index) => [
    plainly(words, { start: grafts[index - 1]?.end ?? words.range.start, end: start }, to),
    newText,
  ]);
  pieces.push(plainly(words, { start: grafts.at(-1)?.end ?? words.range.start, end: words.range.end }, to));
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

/** The source that says these words in the block of `place`. Undefined if they cannot be said there. */
export function borrow(words: Words, to: Page, place: Sentence, sites: Sites, how: Borrowing): string | undefined {
  const { page: from, sentence, range } = words;
  const own = sliceOf(from.source, sourceOfWords(from, sentence, range));
  const isKin = syntaxOf(from) === syntaxOf(to) && syntaxOf(to).readsAlike?.(own, from, to, sites) !== false;
  const keepsMarkup = how.withMarkup && isKin;
  const source = keepsMarkup ? withMarkup(words, to, sites, how) : withoutMarkup(words, to, how);
  if (source === undefined || (source.includes("\\") && syntaxOf(to).isLiteral?.(place, to, sites))) return undefined;
  return fitted(source, words, to, place);
}

/** The keys of the links and variables that may come along with these sentences. */
export function portableKeysOf(page: Page, sentences: readonly Sentence[], sites: Sites): Set<string> {
  const marks = sentences.flatMap((sentence) => page.marks.filter((mark) => overlaps(mark, sentence)));
  return new Set(
    marks.filter((mark) => isLink(mark) || mark.kind === "variable").map((mark) => keyOf(mark, page, sites)),
  );
}
