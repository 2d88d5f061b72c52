import type { Span } from "../prose";

/** Replaces a span of a page's source. */
export interface Edit extends Span {
  readonly newText: string;
}

/** Why an edit is not offered, as the writer is told. */
export const REASONS = {
  saysMore: "One copy says something that the other does not.",
  code: "It would lose code that the twin lacks.",
  term: "It would lose the term that this item defines.",
  leans: "The twin's words lean on the text around them.",
  link: "It would lose a link that the twin lacks.",
  address: "A link's address has the old words too.",
  note: "It would lose a footnote.",
  image: "It would lose an image.",
  anchor: "It would lose an anchor.",
  tag: "It would lose a tag or a comment.",
  variable: "It would lose a variable that the twin lacks.",
  foreign: "The twin's text needs something that only its own page has.",
  cutsMarkup: "It would cut through a link, emphasis or a tag.",
  structure: "It would change the page around these words.",
  leadIn: "These words lead in to what follows.",
  callout: "A note or a warning should say its point, not link to it.",
  html: "Markdown is not read in this block of HTML.",
  table: "This table is drawn to a width.",
  noAddress: "No link to the twin is sure to work on this site.",
  noPlace: "A comment here would change the page.",
  sameSection: "It stands in the section that the link would lead to.",
  noIncludes: "Nothing that builds this page is known to have includes.",
  cannotInclude: "One of the pages cannot include the file.",
  partOfBlock: "This site can include only whole paragraphs and whole lists.",
  needsPage: "The passage has a note, an image, a tag or a link that works only on its own page.",
  description: "The page takes its description from these words. Give it one in its front matter.",
  nameTaken: "There is a file of that name already.",
  format: "No fix edits a notebook, or takes words from one.",
  aside: "These words stand inside other markup, such as a footnote or an attribute.",
  tooLong: "The page is too long to check an edit.",
} as const;
export type Reason = keyof typeof REASONS;

/** The edits of one page, in order, or why there are none. */
export type Outcome = readonly Edit[] | Reason;

export function isWithheld(outcome: Outcome): outcome is Reason {
  return typeof outcome === "string";
}

/** The first outcome that has edits, or else the first reason. */
export function firstOffered<T>(choices: readonly T[], attempt: (choice: T) => Outcome, otherwise: Reason): Outcome {
  let reason: Reason | undefined;
  for (const choice of choices) {
    const outcome = attempt(choice);
    if (!isWithheld(outcome)) return outcome;
    reason ??= outcome;
  }
  return reason ?? otherwise;
}

export function insertion(offset: number, newText: string): Edit {
  return { start: offset, end: offset, newText };
}

export function applyEdits(source: string, edits: readonly Edit[]): string {
  const pieces = edits.map(({ start, newText }, index) => source.slice(edits[index - 1]?.end ?? 0, start) + newText);
  return pieces.join("") + source.slice(edits.at(-1)?.end ?? 0);
}
