import { tally } from "../collections";
import type { Page } from "../index/page";
import { placesIn, wholeOf, type Stretch } from "../index/places";
import type { Prose } from "../prose/types";
import type { Draft } from "../rules/rule";

/** For each sentence, its text with those of its neighbours in the run. */
function settingsIn({ sentences }: Prose): string[] {
  return sentences.map(({ text, run }, at) => {
    const beside = [sentences[at - 1], sentences[at + 1]].map((other) => (other?.run === run ? other.text : ""));
    return [text, ...beside].join("\n");
  });
}

/** For each text of `own`, whether the other list has it more or less often. */
function recounted(own: readonly string[], other: readonly string[]): boolean[] {
  const [mine, theirs] = [tally(own), tally(other)];
  return own.map((text) => mine.get(text) !== theirs.get(text));
}

/** The sentences that another version of the page has more or less often, or between other neighbours. */
function changedFrom(other: Prose, page: Page): Stretch[] {
  const own = page.document();
  const textsIn = ({ sentences }: Prose): string[] => sentences.map(({ text }) => text);
  const [byText, bySetting] = [recounted(textsIn(own), textsIn(other)), recounted(settingsIn(own), settingsIn(other))];
  return byText.flatMap((isChanged, index) => (isChanged || bySetting[index] ? { page, index, length: 1 } : []));
}

/** The text whose findings are asked for: whole pages, or where they differ from another version. */
export class Wanted {
  /** Those of one page are in order. */
  readonly stretches: readonly Stretch[];
  /** By a page's id. */
  private readonly indexes = new Map<number, ReadonlySet<number>>();

  constructor(
    readonly pages: ReadonlySet<Page>,
    otherVersions?: ReadonlyMap<string, Prose>,
  ) {
    this.stretches = [...pages].flatMap((page) => {
      const other = otherVersions?.get(page.facts.file);
      const own = other ? changedFrom(other, page) : [wholeOf(page)];
      this.indexes.set(page.id, new Set(own.flatMap(placesIn).map(({ index }) => index)));
      return own;
    });
  }

  holds(page: Page, start: number, end: number): boolean {
    const indexes = this.indexes.get(page.id);
    for (let at = start; at < end; at++) if (!indexes?.has(at)) return false;
    return true;
  }

  /** An edit, a cell or a line of code need not be a sentence, so those count anywhere in the pages. */
  concerns({ occurrences }: Draft): boolean {
    return occurrences.some(({ page, index, length, role, source }) => {
      const indexes = this.indexes.get(page);
      if (!indexes || source || role === "edited") return indexes !== undefined;
      for (let at = index; at < index + length; at++) if (indexes.has(at)) return true;
      return false;
    });
  }
}
