// Makes an edit again in a verbatim twin that has missed it.
import type { Mark, Sentence, Span } from "../prose";
import type { Occurrence } from "../rules/finding";
import type { Page, Sites } from "../site";
import { replacementsOf, type Replacement } from "../text";
import { borrow, portableKeysOf, type Borrowing } from "./borrow";
import { checked, keyOf } from "./check";
import { continuationOf, hasMarker, leadOf, newlineOf } from "./lines";
import { afterMarkup, beforeMarkup, bodyOf, holds, marksIn, overlaps, paired, sliceOf, sourceOfWords } from "./spans";
import { syntaxOf } from "./syntax";
import { firstOffered, insertion, type Edit, type Outcome } from "./types";

/** What a writer has done to some sentences. */
export interface Revision {
  readonly page: Page;
  readonly sentences: readonly Sentence[];
  /** The links and variables that these had before, and have no more. */
  readonly dropped: ReadonlySet<string>;
}

const CODE = /^`[^`]+`$/;
const SPACE_BEFORE = /[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?$/;
const SPACE_AFTER = /^[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?/;

const inside = ({ start, end }: Span): Span => ({ start: start + 1, end: end - 1 });
const spaceAt = (text: string, at: number): boolean => text[at] === " ";

/** The edit of the twin's source for one replacement. `write` gives the source for a stretch of the new text. */
function editFor(
  page: Page,
  old: Sentence,
  text: string,
  { a, b }: Replacement,
  write: (range: Span) => string | undefined,
): Edit | undefined {
  const { source } = page;
  // New code goes inside the twin's own marks for code.
  if (
    CODE.test(sliceOf(old.text, a)) &&
    CODE.test(sliceOf(text, b)) &&
    !/^`\{/.test(sliceOf(text, b)) &&
    !/^`\{/.test(sliceOf(old.text, a))
  ) {
    return {
      ...page.sourceOf(old, inside(a)),
      newText: sliceOf(text, inside(b)).replace(old.container === "cell" ? /\|/g : /^$/, "\\|"),
    };
  }
  const words = b.end > b.start ? write(b) : "";
  if (words === undefined) return undefined;
  const all = page.sourceOf(old, bodyOf(old));
  const marks = marksIn(page, old).filter(({ words: enclosed }) => !enclosed || !holds(enclosed, all));
  const [before, after] = [spaceAt(text, b.start - 1), spaceAt(text, b.end)];
  if (a.start === a.end) {
    // Between two words, outside the markup of either.
    const previous = old.text.slice(0, a.start).trimEnd().length;
    const hasSpace = spaceAt(old.text, previous);
    if (previous > 0 && (!before || after || !hasSpace)) {
      const at = afterMarkup(marks, page.sourceOf(old, { start: previous - 1, end: previous }).end);
      return insertion(at, (before ? " " : "") + words + (after && !hasSpace ? " " : ""));
    }
    const next = previous + Number(hasSpace);
    return insertion(
      beforeMarkup(marks, page.sourceOf(old, { start: next, end: next + 1 }).start),
      words + (after ? " " : ""),
    );
  }
  let { start, end } = sourceOfWords(page, old, a);
  const [hadBefore, hadAfter] = [spaceAt(old.text, a.start - 1), spaceAt(old.text, a.end)];
  const widen = (side: "start" | "end"): void => {
    if (side === "start") start -= SPACE_BEFORE.exec(source.slice(Math.max(0, start - 100), start))![0].length;
    else end += SPACE_AFTER.exec(source.slice(end, end + 100))![0].length;
  };
  if (words !== "") {
    if (hadBefore && !before) widen("start");
    if (hadAfter && !after) widen("end");
    return { start, end, newText: (before && !hadBefore ? " " : "") + words + (after && !hadAfter ? " " : "") };
  }
  // Markup goes with the last of its words, and then one space is left, or none.
  for (const mark of marks.toReversed())
    if (mark.words?.start === start && mark.words.end === end) ({ start, end } = mark);
  const needsSpace = before || after;
  if (hadBefore && (!needsSpace || (hadAfter && /\s/.test(source[start - 1]!)))) widen("start");
  else if (hadAfter && (!needsSpace || hadBefore)) widen("end");
  return { start, end, newText: needsSpace && !hadBefore && !hadAfter ? " " : "" };
}

/** Where the writer gave a link another address, the twin's link to the old one gets it too. */
function retargeted(
  { page: from, sentences, dropped }: Revision,
  page: Page,
  old: readonly Sentence[],
  edits: readonly Edit[],
  sites: Sites,
): Edit[] | undefined {
  const links = (each: Page, all: readonly Sentence[]): Mark[] => all.flatMap((sentence) => marksIn(each, sentence));
  const own = portableKeysOf(page, old, sites);
  const isLeft = (mark: Mark): boolean => !edits.some((edit) => overlaps(edit, mark.target ?? mark));
  const stale = links(page, old).filter((mark) => dropped.has(keyOf(mark, page, sites)) && isLeft(mark));
  const fresh = links(from, sentences).filter((mark) => mark.target && !own.has(keyOf(mark, from, sites)));
  if (stale.length === 0 || fresh.length === 0) return [];
  const [was, now] = [stale[0]!, fresh[0]!];
  const isClear =
    stale.length + fresh.length === 2 &&
    was.kind === "link" &&
    now.kind === "link" &&
    syntaxOf(from) === syntaxOf(page);
  const moved = isClear ? syntaxOf(from).move(now, from, page, sites) : undefined;
  if (!moved?.every((edit) => holds(now.target!, edit))) return undefined;
  return [{ ...was.target!, newText: moved[0]?.newText ?? sliceOf(from.source, now.target!) }];
}

/** Whether a link that names its own address, such as a version's or a mailbox's, would come to say another. */
function misleads(page: Page, edits: readonly Edit[], brought: ReadonlySet<string>, sites: Sites): boolean {
  const isEdited = (span: Span): boolean => edits.some((edit) => overlaps(edit, span));
  return page.marks.some((mark) => {
    const { kind, words, target } = mark;
    if (kind !== "link" || !words || !target || !isEdited(words) || isEdited(target)) return false;
    const name = sliceOf(page.source, words).replace(/[`*]/g, "");
    return (
      /[\d@./]/.test(name) && sliceOf(page.source, target).includes(name) && !brought.has(keyOf(mark, page, sites))
    );
  });
}

function borrowing(withMarkup: boolean): Borrowing {
  return { withMarkup, own: new Set(), addsLinks: true };
}

/** Changes only the words that the writer changed, inside the twin's own markup. */
export function carryChange(revision: Revision, page: Page, old: readonly Sentence[], sites: Sites): Outcome {
  const { page: from, sentences, dropped: drops } = revision;
  const brought = portableKeysOf(from, sentences, sites);
  const pairs = paired(page, old, from, sentences);
  if (!pairs) return "structure";
  const attempt = (withMarkup: boolean): Outcome => {
    const says = new Map(old.map((sentence) => [sentence, ""]));
    const edits = pairs.flatMap(([twin, edited]) => {
      const write = (range: Span): string | undefined =>
        borrow({ ...edited, range }, twin.page, twin.sentence, sites, borrowing(withMarkup));
      const keepsEnd = /[?!]$/.test(twin.sentence.text) === /[?!]$/.test(edited.sentence.text);
      const textOf = (each: Sentence): string => (keepsEnd ? sliceOf(each.text, bodyOf(each)) : each.text);
      const [was, now] = [textOf(twin.sentence), textOf(edited.sentence)];
      says.set(twin.parts[0]!, now + twin.sentence.text.slice(was.length));
      return replacementsOf(was, now).map((each) => editFor(twin.page, twin.sentence, now, each, write));
    });
    if (!edits.every((edit) => edit !== undefined)) return "foreign";
    const targets = retargeted(revision, page, old, edits, sites);
    if (!targets) return "link";
    const all = [...edits, ...targets].sort((a, b) => a.start - b.start);
    if (misleads(page, all, brought, sites)) return "address";
    return all.length > 0
      ? checked(page, sites, { edits: all, says, drops, brings: (key) => brought.has(key) })
      : "structure";
  };
  return firstOffered([true, false], attempt, "foreign");
}

/** Added sentences follow the twin's `anchor`, in the same block or in new ones of the same kind. */
export function carryAddition(
  { page: from, sentences }: Revision,
  page: Page,
  anchor: Sentence,
  sites: Sites,
): Outcome {
  const eol = newlineOf(page.source);
  const brought = portableKeysOf(from, sentences, sites);
  const depthOf = ({ block }: Sentence): string => leadOf(from, block.start).replace(/\d+/, "1");
  const attempt = (withMarkup: boolean): Outcome => {
    let previous = from.sentences[from.sentences.indexOf(sentences[0]!) - 1];
    let [lead, newText, text] = [leadOf(page, anchor.block.start), "", anchor.text];
    for (const sentence of sentences) {
      const isSameBlock = sentence.block.start === previous?.block.start;
      if (isSameBlock) newText += " ";
      else if (!previous || anchor.end !== anchor.block.end || depthOf(sentence) !== depthOf(previous))
        return "structure";
      else if (sentence.container !== anchor.container || anchor.container === "cell") return "structure";
      else if (!hasMarker(lead)) newText += eol + continuationOf(lead).trimEnd() + eol + lead;
      else newText += eol + (lead = lead.replace(/\d+/, (number) => String(Number(number) + 1)));
      const words = { page: from, sentence, range: { start: 0, end: sentence.text.length } };
      const source = borrow(words, page, anchor, sites, borrowing(withMarkup));
      if (source === undefined) return "foreign";
      newText += source;
      text += (isSameBlock ? " " : "\n") + sentence.text;
      previous = sentence;
    }
    // What belongs to the anchor's block, such as its code or its own list, must not pass to the new one.
    const next = page.source.slice(anchor.end).match(/^.*\s*[\r\n]([ \t]*)\S/)?.[1] ?? "";
    const isParent = hasMarker(lead) && next.length >= lead.length && page.format !== "asciidoc";
    if (text.includes("\n") && (anchor.text.endsWith(":") || isParent)) return "leadIn";
    const edits = [insertion(afterMarkup(page.marks, anchor.end), newText)];
    return checked(page, sites, { edits, says: new Map([[anchor, text]]), brings: (key) => brought.has(key) });
  };
  return firstOffered([true, false], attempt, "foreign");
}

/** Code is the same in every format. New lines fit only where the twin's are indented and ended as the old ones were. */
export function carryCode({ text, previousText }: Occurrence, twin: Occurrence): Outcome {
  const fits = twin.text === previousText && (/[\r\n]/.test(twin.text) || !/[\r\n]/.test(text));
  return fits ? [{ start: twin.start, end: twin.end, newText: text }] : "structure";
}
