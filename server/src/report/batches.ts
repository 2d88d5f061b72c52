// Which pages a program wrote, as far as one can tell.
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import type { Folder } from "../index/pages";
import { NONE } from "../index/table";
import type { Generated } from "../rules/finding";
import type { Draft } from "../rules/rule";

/** All the pages that say that they are generated, or a folder or a page that repeats itself heavily. */
export interface Batch extends Pick<Generated, "evidence"> {
  readonly pages: ReadonlySet<Page>;
}

/** A sentence repeats heavily from this many pages of a folder, or places in a page. */
const SEVERAL = 3;
const FOLDER = { minPages: 8, repeatedShare: 1 / 2 };
const PAGE = { minSentences: 100, repeatedShare: 1 / 3 };
/** The writer has decided on these, or they are another version's. */
const SETTLED = new Set<Draft["quietReason"]>(["kept", "baselined", "version"]);

/** The share of the words that are in sentences with `SEVERAL` copies. Among several pages, each has one copy at most. */
function repeatedShareOf(pages: ReadonlySet<Page>, { statements }: Corpus): number {
  const tallies = new Map<number, { page: Page; copies: number; words: number }>();
  let [words, repeated] = [0, 0];
  for (const page of pages) {
    for (let index = 0; index < page.length; index++) {
      const statement = page.statementAt(index);
      const isRepeated = statements.copiesOf(statement) > 1;
      const tally = isRepeated ? tallies.get(statement) : undefined;
      if (statement === NONE || (pages.size > 1 && tally?.page === page)) continue;
      const own = statements.wordsOf(page.spellingAt(index));
      words += own;
      if (isRepeated)
        tallies.set(statement, { page, copies: (tally?.copies ?? 0) + 1, words: (tally?.words ?? 0) + own });
    }
  }
  for (const tally of tallies.values()) if (tally.copies >= SEVERAL) repeated += tally.words;
  return repeated / words;
}

const repetitive = new WeakMap<Folder["version"], ReadonlyMap<Page, Batch>>();

function repetitiveIn(folder: string, corpus: Corpus): ReadonlyMap<Page, Batch> {
  const { pages: all, version } = corpus.pages.folders.get(folder)!;
  if (repetitive.has(version)) return repetitive.get(version)!;
  const pages = [...all].filter(({ facts }) => !facts.isMarkedGenerated);
  // To exclude the root would leave nothing to check, and beside a marked page the others are someone's own.
  const mayBeWhole = folder !== "" && pages.length === all.size && all.size >= FOLDER.minPages;
  const sets =
    mayBeWhole && repeatedShareOf(all, corpus) > FOLDER.repeatedShare
      ? [new Set(all)]
      : pages
          .filter(({ length }) => length >= PAGE.minSentences)
          .map((page) => new Set([page]))
          .filter((one) => repeatedShareOf(one, corpus) > PAGE.repeatedShare);
  const byPage = new Map<Page, Batch>();
  for (const batch of sets.map((pages): Batch => ({ evidence: "repetition", pages })))
    for (const page of batch.pages) byPage.set(page, batch);
  repetitive.set(version, byPage);
  return byPage;
}

/** Holds while the pages stay as they are. */
export class Batches {
  private readonly marked: Batch;

  constructor(private readonly corpus: Corpus) {
    const pages = [...corpus.pages.byFile.values()].filter(({ facts }) => facts.isMarkedGenerated);
    this.marked = { evidence: "marker", pages: new Set(pages) };
  }

  /** The batch that a draft would fold into: that of its first generated page, if at most one of its places is elsewhere. */
  of({ kind, quietReason, occurrences }: Draft): Batch | undefined {
    if (kind === "stale" || SETTLED.has(quietReason)) return undefined;
    let [first, elsewhere]: [Batch | undefined, number] = [undefined, 0];
    for (const { page: id } of occurrences) {
      const page = this.corpus.pages.byId[id]!;
      const batch = page.facts.isMarkedGenerated ? this.marked : repetitiveIn(page.folder, this.corpus).get(page);
      if (batch) first ??= batch;
      else if (++elsewhere > 1) return undefined;
    }
    return first;
  }
}
