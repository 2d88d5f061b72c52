import type { Span } from "../prose";
import type { Page, Sites } from "../site";
import { checked } from "./check";
import { sentencesIn } from "./spans";
import { syntaxOf } from "./syntax";
import { firstOffered, isWithheld, type Edit, type Outcome } from "./types";

/** From this many blocks on, a passage gets one pair of directives. */
const BLOCKS_FOR_A_PAIR = 3;

function withDirectives(page: Page, sites: Sites, ways: readonly Edit[][], ignores: Page["sentences"]): Outcome {
  const attempt = (edits: Edit[]): Outcome =>
    checked(page, sites, { edits, ignores, brings: (_key, { kind }) => kind === "comment" });
  const outcome = firstOffered(ways, attempt, "noPlace");
  return isWithheld(outcome) ? "noPlace" : outcome;
}

/** Leaves out the blocks that hold a passage. */
export function ignoreHere(page: Page, passage: Span, sites: Sites): Outcome {
  const syntax = syntaxOf(page);
  const blocks = [...new Map(sentencesIn(page, passage).map((sentence) => [sentence.block.start, sentence])).values()];
  // A line of code, a heading or a cell without words.
  if (blocks.length === 0) return "noPlace";
  const [first, last] = [blocks[0]!, blocks.at(-1)!];
  if (page.settingOf(first).isDrawn) return "table";
  const pair = blocks.length >= BLOCKS_FOR_A_PAIR ? syntax.ignoreBlocks?.(first, last, page, sites) : undefined;
  const places = blocks.map((sentence) => syntax.ignoreBlock(sentence, page, sites));
  const singly = places.some(({ length }) => length === 0) ? [] : [0, -1].map((at) => places.map((own) => own.at(at)!));
  const starts = new Set(blocks.map(({ block }) => block.start));
  const ignores = page.sentences.filter(({ block }) => starts.has(block.start));
  return withDirectives(page, sites, [...(pair ? [pair] : []), ...singly], ignores);
}

export function ignoreFile(page: Page, sites: Sites): Outcome {
  const ways = syntaxOf(page)
    .ignoreFile(page, sites)
    .map((edit) => [edit]);
  return withDirectives(page, sites, ways, page.sentences);
}
