// The anchors that Markdown's generators give to headings.
import { slug as githubSlug } from "github-slugger";
import type { Title } from "../prose";
import type { Page } from "./types";

export interface AnchorRules {
  readonly slug: (text: string) => string;
  /** What stands between a repeated anchor and its number. */
  readonly joint?: string;
  /** Matches the ID that an author may give, in the heading's source and the line after it. */
  readonly explicit?: RegExp;
}

/** `{#id}`, also among classes. */
export const BRACED_ID = /^.*\{ ?(?:[^{}\s:]+ )*#([^\s{}]+)[^{}\n]*\}[ \t#]*$/m;
/** The same, with or without kramdown's colon. */
export const ATTRIBUTE_ID = /^.* \{:? ?(?:[^{}\s]+ )*#([^\s{}]+)[^{}\n]*\}[ \t#]*$/m;
export const GITHUB: AnchorRules = { slug: githubSlug };

/** An emoji's name, or punctuation that a generator may make typographic before it makes the anchor. */
const REWRITTEN = /:[\w+-]+:|--|\.\.\.|\s\s|[^\S ]/;

export function sourceOf({ source }: Page, title: Title): string {
  return source.slice(title.source.start, title.source.end);
}

/** Whether the title holds only words, so that every generator sees the same text in it. */
export function isPlain({ marks }: Page, { source: { start, end } }: Title): boolean {
  return !marks.some(
    ({ kind, start: at, words }) =>
      start <= at && at < end && !(words && ["style", "code", "link", "reference"].includes(kind)),
  );
}

function explicitId(page: Page, title: Title, { explicit }: AnchorRules): string | undefined {
  const lines = /^.*(?:\r?\n.*)?/.exec(page.source.slice(title.source.start, title.source.start + 1000))![0];
  const match = explicit?.exec(lines);
  return match?.index === 0 ? match.slice(1).find(Boolean) : undefined;
}

/** Undefined where the anchor is in doubt. */
export function anchorOf(page: Page, title: Title, rules: AnchorRules): string | undefined {
  const isHtml = ({ start }: Title): boolean => /^<h\d/i.test(page.source.slice(start, start + 3));
  if (isHtml(title)) return title.id;
  const own = explicitId(page, title, rules);
  if (own !== undefined) return own;
  if (!isPlain(page, title) || REWRITTEN.test(title.text)) return undefined;
  const slug = rules.slug(title.text);
  let earlier = 0;
  for (const other of page.titles) {
    if (other === title) continue;
    const id = explicitId(page, other, rules);
    const otherSlug = id ?? rules.slug(other.text);
    // Generators differ on whether these take a number from the others.
    if (otherSlug === slug && (id !== undefined || isHtml(other) || !isPlain(page, other))) return undefined;
    if (otherSlug === slug && other.start < title.start) earlier++;
  }
  if (earlier === 0 || slug === "") return slug;
  const numbered = `${slug}${rules.joint ?? "-"}${earlier}`;
  return page.titles.some(({ text }) => rules.slug(text) === numbered) ? undefined : numbered;
}
