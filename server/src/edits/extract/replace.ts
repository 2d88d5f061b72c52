// Holds one copy's include to the one rule, by reading the page as its generator would put it together.
import type { Sentence } from "../../prose";
import { frontMatterOf, readPage, textAt, type Page, type Partials, type Sites } from "../../site";
import { checked, keyOf } from "../check";
import { lineStart } from "../lines";
import { sliceOf } from "../spans";
import { syntaxOf } from "../syntax";
import { applyEdits, isWithheld, type Edit, type Reason } from "../types";
import { cutOf, isFollowed, placed, type Shape } from "./cut";
import { movedSource } from "./links";

export interface Copy {
  readonly page: Page;
  readonly sentences: readonly Sentence[];
}

/** A file that is to be included, with the copy that it is made from. */
export interface Include {
  readonly file: string;
  /** With line feeds, and none at its end. */
  readonly text: string;
  readonly shape: Shape;
  readonly from: Copy;
  /** The links and variables that it has. */
  readonly keys: ReadonlySet<string>;
  readonly partials: Partials;
}

export interface Replacement {
  readonly edit: Edit;
  /** The page renders just as before. */
  readonly isVerbatim: boolean;
  readonly isFollowed: boolean;
}

/** What puts each block in its list or quote. */
function leadsOf({ sentences, source }: Page): string {
  const starts = new Set(sentences.flatMap(({ block, container }) => (container === "cell" ? [] : block.start)));
  return [...starts].map((start) => source.slice(lineStart(source, start), start)).join("\n");
}

/** The words with their emphasis and their links. */
function looksOf(page: Page, sites: Sites): string {
  const marks = page.marks.map((mark) => {
    const written = mark.kind === "style" ? page.source.slice(mark.start, mark.words?.start).replaceAll("_", "*") : "";
    const words = mark.words ? sliceOf(page.source, mark.words).replace(/[\s>]+/g, " ") : "";
    return `${keyOf(mark, page, sites)} ${written} ${words}`;
  });
  return [...page.sentences.map(({ text }) => text), ...marks].join("\n");
}

function textIn(page: Page, { file, text, partials, from }: Include, sites: Sites): string | undefined {
  if (!partials.standsAlone) return text;
  return movedSource(
    readPage({ file, format: from.page.format, source: text }),
    { start: 0, end: text.length },
    page,
    sites,
  );
}

export function replacementIn({ page, sentences }: Copy, include: Include, sites: Sites): Replacement | Reason {
  const { file, shape, from, keys, partials } = include;
  const [site, own] = [sites.siteOf(from.page), sites.siteOf(page)];
  const isKin =
    syntaxOf(page) === syntaxOf(from.page) && site.generator === own.generator && site.folder === own.folder;
  const directive = isKin ? partials.directive(file, page, sentences[0]!.start) : undefined;
  if (directive === undefined) return "cannotInclude";
  const cut = cutOf(page, sentences, shape, partials);
  if (typeof cut === "string") return cut;
  const opensPage = page.sentences[0]!.block.start === sentences[0]!.block.start;
  if (site.generator === "docusaurus" && opensPage && !textAt(frontMatterOf(page), "description")) return "description";
  const leadsIn = (all: readonly Sentence[]): boolean => all.at(-1)!.text.endsWith(":");
  if (leadsIn(sentences) !== leadsIn(from.sentences)) return "leadIn";

  const text = textIn(page, include, sites);
  if (text === undefined) return "foreign";
  const texts = from.sentences.map((sentence) => sentence.text);
  const said = texts.length === sentences.length ? texts : [texts.join(" ")];
  const says = new Map(sentences.map((sentence, at) => [sentence, said[at] ?? ""]));
  const expanded = checked(page, sites, {
    edits: [placed(page, cut, text, partials)],
    says,
    brings: (key) => keys.has(key),
  });
  if (isWithheld(expanded)) return expanded;
  const after = readPage({ ...page, source: applyEdits(page.source, expanded) });
  if (leadsOf(after) !== leadsOf(page)) return "structure";
  return {
    edit: placed(page, cut, directive, partials),
    isVerbatim: looksOf(after, sites) === looksOf(page, sites),
    isFollowed: isFollowed(page, cut),
  };
}
