// Moves a repeated passage into one file, and puts the site's own include in each copy.
import { sumOf } from "../../collections";
import { countWords, type Sentence } from "../../prose";
import { frontMatterEnd, type Page, type Partials, type Sites } from "../../site";
import { portableKeysOf } from "../borrow";
import { PLAIN_GAP } from "../check";
import { lineAt, newlineOf } from "../lines";
import { whyNotDropped } from "../meaning";
import { wordingOf } from "../spans";
import { insertion, type Edit, type Outcome, type Reason } from "../types";
import { cutOf, unindented, type Shape } from "./cut";
import { spellingsOf } from "./links";
import { fileNamed, freeName } from "./name";
import { replacementIn, type Copy, type Include, type Replacement } from "./replace";

export interface Extraction {
  readonly name: string;
  readonly file: string;
  readonly text: string;
  /** How many of the first copy's sentences it has. */
  readonly sentences: number;
  /** What the site's configuration still needs. */
  readonly setting?: string;
  /** One for each copy, in their order. A copy that is not verbatim would read as the first does. */
  readonly copies: readonly { readonly outcome: Outcome; readonly isVerbatim: boolean }[];
}

interface Attempt {
  readonly include: Include;
  readonly results: readonly (Replacement | Reason)[];
  readonly gain: number;
}

/** A part of a passage that is shorter than this is not worth a file. */
const FEWEST_WORDS = 8;
/** Each attempt reads every copy's page again. */
const MOST_ATTEMPTS = 8;
/** How many blocks at either end of a passage may stay behind. */
const MOST_TRIMMED = 4;
/** A reworded copy counts for less, since the writer may not want it changed. */
const REWORDED_GAIN = 0.5;

const wordsIn = (sentences: readonly Sentence[]): number => sumOf(sentences, ({ text }) => countWords(text));

/** The passage and its parts from block to block, as indexes of sentences, the longest first. */
function partsOf({ page, sentences }: Copy): [start: number, end: number][] {
  const starts = [...sentences.keys()].filter((at) => sentences[at]!.block.start !== sentences[at - 1]?.block.start);
  const edges = starts.filter(
    (at) => at > 0 && !PLAIN_GAP.test(page.source.slice(sentences[at - 1]!.end, sentences[at]!.start)),
  );
  const near = [...starts.slice(0, MOST_TRIMMED), ...edges.slice(0, MOST_TRIMMED), ...starts.slice(-MOST_TRIMMED)];
  const bounds = [...new Set([...near, sentences.length])];
  const sizeOf = ([start, end]: [number, number]): number => wordsIn(sentences.slice(start, end));
  return bounds
    .flatMap((start) => bounds.flatMap((end): [number, number][] => (start < end ? [[start, end]] : [])))
    .filter((part) => part[1] - part[0] === sentences.length || sizeOf(part) >= FEWEST_WORDS)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** What of each copy the include would stand for, or why it cannot. */
function copiesOfPart(whole: readonly Copy[], start: number, end: number, isPartial: boolean): (Copy | Reason)[] {
  const { length } = whole[0]!.sentences;
  const kept = { sentences: whole[0]!.sentences.slice(start, end) };
  return whole.map(({ page, sentences }) => {
    // The parts of a copy that splits a sentence in two cannot be told.
    if (sentences.length !== length && end - start !== length) return "structure";
    const part = { page, sentences: sentences.length === length ? sentences.slice(start, end) : sentences };
    return whyNotDropped(part, kept, isPartial) ?? part;
  });
}

/** Tries the whole passage and then its parts, each in the ways that it can be written. */
function bestAttempt(
  whole: readonly Copy[],
  file: string,
  partials: Partials,
  sites: Sites,
  isPartial: boolean,
): Attempt | Reason {
  let [best, attempts]: [Attempt | undefined, number] = [undefined, 0];
  let reason: Reason | undefined;
  for (const [start, end] of partsOf(whole[0]!)) {
    const copies = copiesOfPart(whole, start, end, isPartial);
    const from = copies[0] as Copy;
    const words = wordsIn(from.sentences);
    const gainOf = (copy: Copy | Reason): number =>
      typeof copy === "string" ? 0 : wordingOf(copy) === wordingOf(from) ? 1 : REWORDED_GAIN;
    const most = words * sumOf(copies.slice(1), gainOf);
    if (most === 0) reason ??= copies.find((copy) => typeof copy === "string");
    for (const shape of ["words", "lines"] satisfies Shape[]) {
      const cut = cutOf(from.page, from.sentences, shape, partials);
      const spellings =
        typeof cut === "string"
          ? []
          : spellingsOf(from.page, cut, file, partials, sites).map((text) => unindented(text, cut));
      if (spellings.length === 0) reason ??= typeof cut === "string" ? cut : "needsPage";
      for (const text of spellings) {
        if (most <= (best?.gain ?? 0) || attempts++ >= MOST_ATTEMPTS) break;
        const include = { file, text, shape, from, partials, keys: portableKeysOf(from.page, from.sentences, sites) };
        const results = copies.map((copy) => (typeof copy === "string" ? copy : replacementIn(copy, include, sites)));
        const [own, ...others] = results;
        const gain = words * sumOf(others, (one) => (typeof one === "string" ? 0 : one.isVerbatim ? 1 : REWORDED_GAIN));
        if (typeof own === "object" && own.isVerbatim && gain > (best?.gain ?? 0)) best = { include, results, gain };
        reason ??= results.find((result) => typeof result === "string");
      }
    }
  }
  return best ?? reason ?? "structure";
}

function preambleIn(page: Page, line: string): Edit {
  const [top, eol] = [frontMatterEnd(page.source), newlineOf(page.source)];
  return insertion(top, (top > 1 ? eol : "") + line + eol + (lineAt(page.source, top).text === "" ? "" : eol));
}

/** The file gets the source of the first copy. Without a name, it gets one from its words. */
export function extract(
  copies: readonly Copy[],
  partials: Partials,
  sites: Sites,
  named: string | undefined,
  isPartial: boolean,
): Extraction | Reason {
  const name = named ?? freeName(copies[0]!.sentences, partials, sites);
  const file = fileNamed(name, partials);
  if (sites.exists(file)) return "nameTaken";
  const best = bestAttempt(copies, file, partials, sites, isPartial);
  if (typeof best === "string") return best;
  const { include, results } = best;
  // Where only a part can go, the name comes from that part.
  const ownName = named ?? freeName(include.from.sentences, partials, sites);
  if (ownName !== name) return extract(copies, partials, sites, ownName, isPartial);
  const replaced = results.flatMap((result, at) =>
    typeof result === "string" ? [] : { ...result, at, page: copies[at]!.page },
  );
  const lastBreak = partials.keepsLastBreak && replaced.some(({ isFollowed }) => isFollowed) ? "" : "\n";
  return {
    name,
    file,
    text: (include.text + lastBreak).replaceAll("\n", newlineOf(copies[0]!.page.source)),
    sentences: include.from.sentences.length,
    setting: partials.setting,
    copies: results.map((result, at) => {
      if (typeof result === "string") return { outcome: result, isVerbatim: false };
      // A page needs its preamble once, with the copy that is surest to be replaced.
      const { page } = copies[at]!;
      const inPage = replaced.filter((one) => one.page === page);
      const line =
        (inPage.find(({ isVerbatim }) => isVerbatim) ?? inPage[0]!).at === at && partials.preamble?.(file, page);
      return { outcome: [...(line ? [preambleIn(page, line)] : []), result.edit], isVerbatim: result.isVerbatim };
    }),
  };
}
