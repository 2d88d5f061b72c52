// Obsidian's syntax. Its notes are `.md` files, so each piece is told by its shape from what other sites write alike.
import type { InlineText } from "../inline-text";
import { matchAt } from "../search";
import type { Span } from "../types";
import { delimited, labelKey, matched, type MarkdownSource, type Markup } from "./markup";

/** Not `x[[1]]`, `[[ -f a ]]` or `[[1]](url)`. In a table, the bar has a backslash. */
const WIKILINK =
  /(?<![\w\]])(!?)\[\[(?![\s"'])((?=[^[\]|\n]{0,300}\p{L})[^[\]|\n]{1,300}?)(?:\\?\|([^[\]\n]{0,300}))?\]\](?![([])/duy;
const BLOCK_ID = /(?<=[.!?:)。] )\^(?=[\d-]*[A-Za-z])[A-Za-z\d-]{2,60}(?=[ \t]*(?:\n|$))/y;
const TITLE = /[ \t]+(\S.{0,300}?)(?=[ \t]*\n[ \t]*>[ \t>]*(\p{Ll})?)/uy;
/** A longer line after `[!NOTE]` is more likely to be prose that wraps. */
const MAX_ALERT_TITLE_LENGTH = 60;

/** `%% text %%`, but not `%%NAME%%`, `%%time` or `50%%`. */
export function scanComment(source: MarkdownSource, start: number): Markup | undefined {
  const { text } = source;
  if (!matchAt(/(?<![\w%])%%(?!%|[A-Z_-]+%%)/y, text, start)) return undefined;
  const comment = delimited(source, "comment", start, "%%", "%%");
  const [first, last] = [text.charAt(start + 2), text.charAt(comment.content.end - 1)];
  return /\s/.test(first) === /\s/.test(last) ? comment : undefined;
}

export function scanBlockId(text: string, start: number): Markup | undefined {
  return matched("silent", BLOCK_ID, text, start);
}

/** Where the title ends that follows a callout's `[!kind]`. A sentence there, as other sites allow, is no title. */
export function endOfCalloutTitle(text: string, { start, end }: Span): number {
  const [whole, title = "", continuation] = matchAt(TITLE, text, end) ?? [];
  const isObsidians = /[a-z]/.test(text.slice(start, end));
  const isProse = /[.。]\W*$/.test(title) || (!isObsidians && (continuation ?? title.length > MAX_ALERT_TITLE_LENGTH));
  return whole && !isProse ? end + whole.length : end;
}

/** The end of the wikilink or embed at `start`, if there is one. */
export function endOfWikilink({ text, labels }: MarkdownSource, start: number): number | undefined {
  const match = matchAt(WIKILINK, text, start);
  return match && !labels.has(labelKey(match[2]!)) ? start + match[0].length : undefined;
}

export function addWikilink(text: string, { start, end }: Span, inline: InlineText): void {
  const match = matchAt(WIKILINK, text, start)!;
  if (match[1]) return inline.addImage(match[0], start, end);
  const spanOf = (group: number): Span => ({ start: match.indices![group]![0], end: match.indices![group]![1] });
  const [target, words] = [spanOf(2), spanOf(match[3] ? 3 : 2)];
  inline.mark("reference", start, end, words, target);
  inline.open(start);
  inline.add(text.slice(words.start, words.end), words.start);
  inline.close(end);
}
