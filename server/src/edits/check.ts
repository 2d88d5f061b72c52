// The one rule: an edit changes the words that it means to, and nothing else. Every edit is held to it here.
import { identityOf, ProseLimitError, type Mark, type Sentence, type Span } from "../prose";
import { readPage, type Page, type Sites } from "../site";
import { holds, isLink, overlaps, sliceOf } from "./spans";
import { syntaxOf } from "./syntax";
import { applyEdits, type Edit, type Outcome, type Reason } from "./types";

/** What some edits mean to do. */
export interface Intent {
  readonly edits: readonly Edit[];
  /** The text that takes a sentence's place: "" for none. A line feed in it starts a block of the same kind. */
  readonly says?: ReadonlyMap<Sentence, string>;
  /** The keys of the marks that may go. */
  readonly drops?: ReadonlySet<string>;
  /** Whether a mark may come. */
  readonly brings?: (key: string, mark: Mark) => boolean;
  /** The sentences that a directive is to leave out. */
  readonly ignores?: readonly Sentence[];
}

/** Between two blocks, anything more is structure, such as the edge of an admonition or a component. */
export const PLAIN_GAP = /^(?:[\s>]|(?:[-*+.]{1,9}|\d{1,9}[.)]|#\.)(?=[ \t]))*$/;

/** These come and go with their words. */
export const isWordsOnly = ({ kind }: Mark): boolean => kind === "style" || kind === "code" || kind === "lineBreak";

/** Equal for marks that do the same, on whichever pages they stand: links that lead to one place, say. */
export function keyOf(mark: Mark, page: Page, sites: Sites): string {
  if (isWordsOnly(mark)) return mark.kind;
  if (mark.target && (isLink(mark) || mark.kind === "variable")) return syntaxOf(page).meaningOf(mark, page, sites);
  return page.source.slice(mark.start, mark.words?.start ?? mark.end).replace(/\s+/g, " ");
}

export function reasonForLosing({ kind }: Mark): Reason {
  if (kind === "link" || kind === "reference") return "link";
  return kind === "note" || kind === "image" || kind === "anchor" || kind === "variable" ? kind : "tag";
}

/** One line for each title and each block, with what a reader sees of it. */
function outlineOf(page: Page, says?: Intent["says"]): string {
  const blocks = new Map<number, { sentence: Sentence; texts: string[] }>();
  for (const sentence of page.sentences) {
    if (!blocks.has(sentence.block.start)) blocks.set(sentence.block.start, { sentence, texts: [] });
    blocks.get(sentence.block.start)!.texts.push(says?.get(sentence) ?? sentence.text);
  }
  const lines = [...blocks.values()].flatMap(({ sentence: { section, container, alternative }, texts }) => {
    const own = texts.filter(Boolean).join(" ").split("\n").filter(Boolean);
    return own.map((text) => `${section} ${container} ${alternative?.option} ${identityOf(text)}`);
  });
  return [...page.titles.map(({ level, title }) => `${level} ${title}`), ...lines].join("\n");
}

/** Where a place in the source stands after the edits. `isEnd` keeps it before text that is inserted there. */
function shifted(edits: readonly Edit[], offset: number, isEnd: boolean): number {
  const earlier = edits.filter(({ start, end }) => end <= offset && !(isEnd && start === offset));
  return earlier.reduce((at, { start, end, newText }) => at + newText.length - (end - start), offset);
}

function takesOnlyProse({ sentences, source }: Page, edit: Span): boolean {
  const touched = sentences.filter((sentence) => overlaps(sentence, edit));
  return touched.slice(1).every(({ start }, index) => PLAIN_GAP.test(source.slice(touched[index]!.end, start)));
}

function faultInMarks(before: Page, after: Page, sites: Sites, { edits, drops, brings }: Intent): Reason | undefined {
  const fresh = new Map(after.marks.map((mark) => [`${mark.kind} ${mark.start} ${mark.end}`, mark]));
  const [lost, gained]: [Mark[], Mark[]] = [[], []];
  for (const mark of before.marks) {
    if (edits.some((edit) => holds(edit, mark))) {
      lost.push(mark);
      continue;
    }
    const inside = edits.filter((edit) => mark.start < edit.end && edit.start < mark.end);
    if (!inside.every((edit) => [mark.words, mark.target].some((part) => part && holds(part, edit))))
      return "cutsMarkup";
    const place = `${mark.kind} ${shifted(edits, mark.start, false)} ${shifted(edits, mark.end, true)}`;
    const same = fresh.get(place);
    if (!same) return "cutsMarkup";
    fresh.delete(place);
    // A link's words may be its target too.
    if (inside.length > 0 && keyOf(mark, before, sites) !== keyOf(same, after, sites)) {
      lost.push(mark);
      gained.push(same);
    }
  }
  gained.push(...fresh.values());
  const lostKeys = new Set(lost.map((mark) => keyOf(mark, before, sites)));
  const gainedKeys = new Map(gained.map((mark) => [keyOf(mark, after, sites), mark]));
  for (const mark of lost.filter((each) => !isWordsOnly(each))) {
    const key = keyOf(mark, before, sites);
    if (syntaxOf(before).isDefinition?.(mark, before) && !gainedKeys.has(key)) return "anchor";
    if (!gainedKeys.has(key) && !drops?.has(key)) return reasonForLosing(mark);
  }
  for (const [key, mark] of gainedKeys) {
    if (!isWordsOnly(mark) && !lostKeys.has(key) && !brings?.(key, mark)) return "foreign";
  }
  const isInHtml = (mark: Mark): boolean =>
    after.sentences.some((each) => overlaps(each, mark) && syntaxOf(after).isLiteral?.(each, after, sites));
  return gained.some((mark) => !/^[<{]/.test(sliceOf(after.source, mark)) && isInHtml(mark)) ? "html" : undefined;
}

function ignoresAsMeant(before: Page, after: Page, { ignores }: Intent): boolean {
  const meant = new Set(ignores);
  const count = (page: Page): number => page.sentences.filter((sentence) => page.isIgnored(sentence)).length;
  if (!ignores) return count(before) === count(after);
  return before.sentences.every((sentence, index) => {
    const same = after.sentences[index];
    return same && after.isIgnored(same) === (before.isIgnored(sentence) || meant.has(sentence));
  });
}

/** Reads the edited page again, and gives the edits only if it differs as they mean it to. */
export function checked(before: Page, sites: Sites, intent: Intent): Outcome {
  const { edits, says } = intent;
  if ([...(says?.keys() ?? [])].some((sentence) => before.settingOf(sentence).isDrawn)) return "table";
  const isInOrder = edits.every(({ start, end }, index) => (edits[index - 1]?.end ?? 0) <= start && start <= end);
  if (!isInOrder || !edits.every((edit) => takesOnlyProse(before, edit))) return "structure";
  let after: Page;
  try {
    after = readPage({ ...before, source: applyEdits(before.source, edits) });
  } catch (error) {
    if (error instanceof ProseLimitError) return "tooLong";
    throw error;
  }
  const fault = faultInMarks(before, after, sites, intent);
  if (fault) return fault;
  return outlineOf(before, says) === outlineOf(after) && ignoresAsMeant(before, after, intent) ? edits : "structure";
}
