// Moves between a sentence's text, its source and its marks.
import { identityOf, type Mark, type Sentence, type Span } from "../prose";
import type { Page } from "../site";

export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const sliceOf = (text: string, { start, end }: Span): string => text.slice(start, end);
export const isLink = ({ kind }: Mark): boolean => kind === "link" || kind === "reference";

/** A list of attributes, such as `{.wide}`, as against a template's tag. */
export const startsAttributes = (source: string, at: number): boolean => /^\{[^{%]/.test(source.slice(at, at + 2));

/** The page's own copies of sentences that another reading of it found. */
export function sentencesIn(page: Page, { start, end }: Span): Sentence[] {
  return page.sentences.filter((sentence) => start <= sentence.start && sentence.end <= end);
}

/** Equal for verbatim copies. */
export function wordingOf({ sentences }: { readonly sentences: readonly Sentence[] }): string {
  return sentences.map(({ text }) => identityOf(text)).join("\n");
}

export function marksIn({ marks }: Page, span: Span): Mark[] {
  return marks.filter((mark) => holds(span, mark));
}

/** The sentence's text less its final full stop or colon, which belongs to its place more than to its words. */
export function bodyOf({ text }: Sentence): Span {
  return { start: 0, end: text.replace(/(?<!\.) ?[.:。：]$/, "").length };
}

/** The source of some words, with the markup that it takes them all to fill. Markup around them all stays outside. */
export function sourceOfWords(page: Page, sentence: Sentence, range: Span): Span {
  const bare = page.sourceOf(sentence, range);
  let { start, end } = bare;
  for (const { words, ...mark } of page.marks.filter((each) => overlaps(each, bare)).reverse()) {
    if (!words || holds(words, { start, end })) continue;
    if (start > mark.start && page.source.slice(words.start, start).trim() === "") start = mark.start;
    if (end < mark.end && page.source.slice(end, words.end).trim() === "") end = mark.end;
  }
  return { start, end };
}

/** The stretch of the sentence's text that a mark stands for. Undefined if it stands for none. */
export function rangeOfMark(page: Page, sentence: Sentence, mark: Span): Span | undefined {
  const inside = Array.from(sentence.text.split("").keys()).filter(
    (at) => sentence.text[at] !== " " && holds(mark, page.sourceOf(sentence, { start: at, end: at + 1 })),
  );
  return inside.length > 0 ? { start: inside[0]!, end: inside.at(-1)! + 1 } : undefined;
}

/** Steps over the markup that closes at `offset`, and over what clings to it, such as a footnote. */
export function afterMarkup(marks: readonly Mark[], offset: number): number {
  const mark = marks.find(
    ({ kind, start, end, words }) =>
      end > offset && (words ? words.end === offset : start === offset && kind !== "lineBreak" && kind !== "variable"),
  );
  return mark ? afterMarkup(marks, mark.end) : offset;
}

/** Steps back over the markup that opens at `offset`. */
export function beforeMarkup(marks: readonly Mark[], offset: number): number {
  const mark = marks.find(({ start, words }) => words?.start === offset && start < offset);
  return mark ? beforeMarkup(marks, mark.start) : offset;
}

/** Sentences as one, with a page that can find its words. */
export interface Joined {
  readonly page: Page;
  readonly sentence: Sentence;
  readonly parts: readonly Sentence[];
}

function joined(page: Page, parts: readonly Sentence[]): Joined {
  if (parts.length === 1) return { page, sentence: parts[0]!, parts };
  const sentence = { ...parts[0]!, end: parts.at(-1)!.end, text: parts.map(({ text }) => text).join(" ") };
  const characterAt = (offset: number, [first, ...rest]: readonly Sentence[]): Span => {
    const { length } = first!.text;
    if (offset < length || rest.length === 0) return page.sourceOf(first!, { start: offset, end: offset + 1 });
    return offset === length ? { start: first!.end, end: rest[0]!.start } : characterAt(offset - length - 1, rest);
  };
  const sourceOf: Page["sourceOf"] = (_sentence, { start, end }) => ({
    start: characterAt(start, parts).start,
    end: end > start ? characterAt(end - 1, parts).end : characterAt(start, parts).start,
  });
  return { page: { ...page, sourceOf, settingOf: () => page.settingOf(parts[0]!) }, sentence, parts };
}

/** Sentences that answer to each other: one for one, or else all of one block for all of another. */
export function paired(
  page: Page,
  ours: readonly Sentence[],
  twin: Page,
  theirs: readonly Sentence[],
): [ours: Joined, theirs: Joined][] | undefined {
  if (ours.length === theirs.length) return ours.map((each, at) => [joined(page, [each]), joined(twin, [theirs[at]!])]);
  const isInOneBlock = (all: readonly Sentence[]): boolean => new Set(all.map(({ block }) => block.start)).size === 1;
  return isInOneBlock(ours) && isInOneBlock(theirs) ? [[joined(page, ours), joined(twin, theirs)]] : undefined;
}
