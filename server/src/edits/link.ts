import { basename, dirname } from "node:path";
import { countWords, readStructure, type Sentence, type Span, type Title } from "../prose";
import { frontMatterOf, routeOf, textAt, type Address, type Page, type Sites } from "../site";
import { leadingTermOf } from "../text";
import { portableKeysOf } from "./borrow";
import { checked } from "./check";
import { removablePart } from "./removable";
import { holds, isLink, marksIn, sentencesIn } from "./spans";
import { syntaxOf } from "./syntax";
import { markdown } from "./syntax/markdown";
import type { Edit, Outcome } from "./types";

export interface Destination {
  readonly address: Address;
  /** The words of the link. */
  readonly text: string;
  /** The section's title, or the page's. */
  readonly title: string;
}

/** Fewer words than this are not worth a reader's click. */
const FEWEST_WORDS = 5;

function isSayable(page: Page, title: Title): boolean {
  return countWords(title.title) > 0 && !marksIn(page, title.source).some(({ kind }) => kind === "variable");
}

function pageTitleOf(page: Page): string {
  const [first] = page.titles;
  const heading = first?.level === 1 && isSayable(page, first) ? first.title : undefined;
  const declared = textAt(frontMatterOf(page), "title")?.replaceAll("`", "").replace(/\s+/g, " ").trim();
  return heading ?? (declared || routeOf(basename(page.file)).replace(/\.txt$/, "") || basename(dirname(page.file)));
}

/** The nearest thing around the twin that a link can reach: its section, a section further out, or its page. */
export function destinationOf(
  from: Page,
  here: Span,
  to: Page,
  twin: Pick<Sentence, "section">,
  sites: Sites,
): Destination | undefined {
  const page = pageTitleOf(to);
  for (let title = to.titles[twin.section]; title; title = to.titles[title.parent]) {
    // The reader is in this section already, so it must at least be the twin's very own.
    if (from === to && holds(title, here) && title !== to.titles[twin.section]) break;
    const address = isSayable(to, title) ? sites.addressOf(from, to, title) : undefined;
    // A label outlasts a move of the file, and any other link to a page's title needs no anchor.
    const isPageTitle = from !== to && title === to.titles[0] && title.level === 1;
    if (!address || (isPageTitle && address.form !== "ref")) continue;
    const { title: own } = title;
    const isAmbiguous = from !== to && own !== page && from.titles.some((other) => other.title === own);
    return { address, title: own, text: isAmbiguous ? `${page}: ${own}` : own };
  }
  const address = sites.addressOf(from, to);
  return address && { address, title: page, text: page };
}

export function linkTo({ address, text }: Destination, from: Page): string {
  // In Markdown, a title such as <select> reads best as code.
  const isCode = syntaxOf(from).link === markdown.link && address.form === "url";
  return syntaxOf(from).link(address, isCode ? text.replace(/<[^<>]+>/g, "`$&`") : text);
}

/** An item that defines a term keeps the term. Gives the length of what stays. */
export function termOf([first, ...others]: readonly Sentence[]): number {
  const { text, container, start, block } = first!;
  if (container !== "item" || start !== block.start || others.some((other) => other.block.start !== start)) return 0;
  const term = leadingTermOf(text) ?? "";
  return term.length + (/^(?::| [-–—]) /.exec(text.slice(term.length))?.[0].length ?? -term.length);
}

/** The rest of the passage's last paragraph or item stays a paragraph or item. */
function editsFor({ sentences }: Page, passage: readonly Sentence[], start: number, newText: string): Edit[] {
  const last = passage.at(-1)!;
  const next = sentences[sentences.indexOf(last) + 1];
  const inLastBlock = passage.findIndex(({ block }) => block.start === last.block.start);
  if (inLastBlock === 0 || next?.block.start !== last.block.start) return [{ start, end: last.end, newText }];
  return [
    { start, end: passage[inLastBlock - 1]!.end, newText },
    { start: passage[inLastBlock]!.start, end: next.start, newText: "" },
  ];
}

/** Puts a link to the twin in place of a passage, or of its longest part that can go. */
export function replaceWithLink(
  page: Page,
  here: Span,
  twin: Page,
  there: Span,
  to: Destination,
  sites: Sites,
): Outcome {
  const drops = portableKeysOf(twin, sentencesIn(twin, there), sites);
  const passage = removablePart(page, sentencesIn(page, here), drops, FEWEST_WORDS, sites);
  if (typeof passage === "string") return passage;
  const first = passage[0]!;
  const kept = termOf(passage);
  const words = page.sourceOf(first, { start: kept, end: kept + 1 }).start;
  const start =
    kept === 0
      ? first.start
      : (marksIn(page, first).find((mark) => mark.start < words && words < mark.end)?.start ?? words);
  const link = linkTo(to, page);
  const inCell = first.container === "cell" && page.format !== "restructuredtext";
  const stop = /[.?!]$/.test(to.text) ? "" : ".";
  const edits = editsFor(page, passage, start, `See ${inCell ? link.replaceAll("|", "\\|") : link}${stop}`);
  const says = new Map(passage.map((sentence) => [sentence, ""]));
  const alone = readStructure(`See ${link}${stop}`, page.format);
  if (page.format !== "text" && !alone.marks.some(({ start, end }) => end - start === link.length)) return "noAddress";
  says.set(first, first.text.slice(0, kept) + alone.sentences.map((sentence) => sentence.text).join(" "));
  return checked(page, sites, { edits, says, drops, brings: (_key, mark) => isLink(mark) });
}
