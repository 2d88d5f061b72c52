// Pages that a program wrote. What would go if they were excluded folds into one finding for each folder.
import { posix } from "node:path";
import { groupBy } from "../collections";
import { compareText, contentHash } from "../content";
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import type { Folder } from "../index/pages";
import { NONE } from "../index/table";
import type { Generated } from "../rules/finding";
import type { Draft } from "../rules/rule";
import type { Order } from "./rank";

/** The generated pages of one folder. */
export interface Batch extends Pick<Generated, "evidence" | "folder"> {
  readonly pages: ReadonlySet<Page>;
  readonly isWholeFolder: boolean;
}

const MIN_PAGES = 8;
/** A folder repeats itself heavily if this share of its words is in sentences that several of its pages have. */
const REPEATED_SHARE = 0.5;
const SEVERAL_PAGES = 3;
/** Fewer findings than this are no burden, and too little to call a folder generated. */
const MIN_FINDINGS = 10;

function repeatsItself(pages: ReadonlySet<Page>, { statements }: Corpus): boolean {
  if (pages.size < MIN_PAGES) return false;
  const [lastPage, pagesWith, wordsOf] = [0, 1, 2].map(() => new Int32Array(statements.size)) as [
    Int32Array,
    Int32Array,
    Int32Array,
  ];
  let [words, repeated] = [0, 0];
  for (const page of pages) {
    for (let index = 0; index < page.length; index++) {
      const statement = page.statementAt(index);
      if (statement === NONE || lastPage[statement] === page.id + 1) continue;
      const own = statements.wordsOf(page.spellingAt(index));
      lastPage[statement] = page.id + 1;
      words += own;
      wordsOf[statement]! += own;
      if (++pagesWith[statement]! < SEVERAL_PAGES) continue;
      repeated += wordsOf[statement]!;
      wordsOf[statement] = 0;
    }
  }
  return repeated > REPEATED_SHARE * words;
}

const batches = new WeakMap<Folder["version"], Batch>();

function batchIn(folder: string, corpus: Corpus): Batch {
  const { pages: all, version } = corpus.pages.folders.get(folder)!;
  let batch = batches.get(version);
  if (!batch) {
    const marked = [...all].filter(({ facts }) => facts.isMarkedGenerated);
    // To exclude the root would leave nothing to check.
    const pages = new Set(marked.length === 0 && folder !== "" && repeatsItself(all, corpus) ? all : marked);
    const evidence = marked.length > 0 ? "marker" : "repetition";
    batches.set(
      version,
      (batch = { evidence, folder, pages, isWholeFolder: pages.size === all.size && folder !== "" }),
    );
  }
  return batch;
}

/** The batch that a draft would fold into: that of its first generated page, if at most one of its places is elsewhere. */
export function batchOf({ kind, quietReason, occurrences }: Draft, corpus: Corpus): Batch | undefined {
  if (quietReason || kind === "stale") return undefined;
  let [first, elsewhere]: [Batch | undefined, number] = [undefined, 0];
  for (const { page: id } of occurrences) {
    const page = corpus.pages.byId[id]!;
    const batch = batchIn(page.folder, corpus);
    if (batch.pages.has(page)) first ??= batch;
    else if (++elsewhere > 1) return undefined;
  }
  return first;
}

/** From the root, and with no character that a glob would take for its own. */
function globFor(name: string, rest = ""): string {
  return `${(name + rest).includes("/") ? "" : "/"}${name.replace(/[[\]{}]/g, "\\$&").replace(/[*!]/g, "?")}${rest}`;
}

function describe({ evidence, folder, pages, isWholeFolder }: Batch, findings: number): Generated {
  const globs = isWholeFolder
    ? [...new Set([...pages].map(({ name }) => posix.extname(name)))].map((extension) =>
        globFor(folder, `/*${extension}`),
      )
    : [...pages].map(({ name }) => globFor(name));
  return { evidence, folder, exclude: globs.sort(compareText), pages: pages.size, findings };
}

/** The first repetition of each batch stands for it, and the rest become quiet. */
export function folded(drafts: readonly Draft[], corpus: Corpus, order: Order): Draft[] {
  return [...groupBy(drafts, (draft) => batchOf(draft, corpus))].flatMap(([batch, members]) => {
    if (!batch || (batch.evidence !== "marker" && members.length < MIN_FINDINGS)) return members;
    const [first, ...others] = members.filter(({ occurrences }) => !occurrences[0]!.spot);
    const example = first && others.reduce((best, draft) => (order(draft, best) < 0 ? draft : best), first);
    return members.map((draft): Draft =>
      draft === example
        ? { ...draft, id: contentHash(`generated\n\n${batch.folder}`), generated: describe(batch, members.length) }
        : { ...draft, quietReason: "generated" },
    );
  });
}
