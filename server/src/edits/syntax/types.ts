import type { Directive, Mark, Sentence } from "../../prose";
import type { Address, Page, Sites } from "../../site";
import type { Edit } from "../types";

/** How edits are written in one format. */
export interface Syntax {
  /** The source that reads as this `Sentence.text`. */
  write(text: string): string;
  link(address: Address, text: string): string;
  /** Where a link leads, or what a variable holds. It is the same text for the same thing, from any page. */
  meaningOf(mark: Mark, page: Page, sites: Sites): string;
  /** That of a link to the page itself, where it is not that of a URL. */
  meaningOfSelf?(page: Page, sites: Sites): string;
  /** What makes a link of `from` lead to the same place from `to`: edits of its source, or undefined if none can. */
  move(mark: Mark, from: Page, to: Page, sites: Sites): Edit[] | undefined;
  /** Ways to leave out the sentence's block that change nothing on the page, the plainest first. */
  ignoreBlock(sentence: Sentence, page: Page, sites: Sites): Edit[];
  ignoreFile(page: Page, sites: Sites): Edit[];
  /** A pair of directives around the blocks from the first sentence's to the last's, if the format has places for them. */
  ignoreBlocks?(first: Sentence, last: Sentence, page: Page, sites: Sites): Edit[] | undefined;
  /** Whether source from one page means the same on another. The default is that it does. */
  readsAlike?(source: string, from: Page, to: Page, sites: Sites): boolean;
  /** Whether a link also defines a name that the page uses elsewhere. */
  isDefinition?(mark: Mark, page: Page): boolean;
  /** Whether the format's own markup would show as it is written in this sentence's block. */
  isLiteral?(sentence: Sentence, page: Page, sites: Sites): boolean;
}

export const NEXT: Directive = "sayonce-ignore-next";
export const PREVIOUS: Directive = "sayonce-ignore-previous";
export const FILE: Directive = "sayonce-disable-file";

/** Writes a sentence's prose and its inline code, each in its own way. */
export function writeText(
  text: string,
  prose: (words: string) => string,
  code: (inner: string, touchesWord: boolean) => string,
): string {
  const pieces = text.split(/`([^`]+)`/);
  const touchesWord = (index: number): boolean =>
    /[\p{L}\d]/u.test(pieces[index - 1]!.slice(-1) + pieces[index + 1]!.slice(0, 1));
  return pieces.map((piece, index) => (index % 2 === 1 ? code(piece, touchesWord(index)) : prose(piece))).join("");
}
