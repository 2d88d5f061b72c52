// What would go if some generated pages were excluded folds into one finding.
import { groupBy } from "../collections";
import { contentHash } from "../content";
import type { Corpus } from "../index/corpus";
import type { Generated } from "../rules/finding";
import type { Draft } from "../rules/rule";
import { Batches, type Batch } from "./batches";
import { commonFolderOf, globsFor } from "./globs";
import { ranked } from "./rank";

/** With no marker, fewer findings than this, quiet ones included, are too little to call pages generated. */
const MIN_FINDINGS = 10;
/** Fewer than this are no burden, and say more as they are. */
const MIN_SHOWN = 3;

function describe({ evidence, pages }: Batch, shown: readonly Draft[], { pages: all }: Corpus): Generated {
  const names = [...pages].map(({ name }) => name);
  const everyPage = [...all.byFile.values()];
  const others = (): string[] => everyPage.filter((page) => !pages.has(page)).map(({ name }) => name);
  let exclude: string[] | undefined;
  const involved = shown
    .flatMap(({ occurrences }) => occurrences.map(({ page }) => all.byId[page]!))
    .filter((page) => pages.has(page));
  const isOnePage = evidence === "repetition" && pages.size === 1;
  return {
    evidence,
    folder: commonFolderOf(names),
    paths: isOnePage ? names : [...new Set(involved.map(({ folder }) => folder))].sort(),
    // It reads every page's name, which is too slow to do after each keystroke.
    get exclude() {
      return (exclude ??= globsFor(names, others()));
    },
    pages: pages.size,
    findings: shown.length,
  };
}

function standIn(example: Draft, generated: Generated): Draft {
  const key = generated.evidence === "marker" ? generated.folder : `${generated.paths[0]}\n`;
  return { ...example, id: contentHash(`generated\n\n${key}`), generated };
}

/** The first repetition of each batch stands for it, and the rest become quiet. */
export function folded(drafts: readonly Draft[], corpus: Corpus): Draft[] {
  const batches = new Batches(corpus);
  return [...groupBy(drafts, (draft) => batches.of(draft))].flatMap(([batch, members]) => {
    const shown = members.filter(({ quietReason }) => !quietReason);
    const isDoubtful = batch?.evidence !== "marker" && (members.length < MIN_FINDINGS || shown.length < MIN_SHOWN);
    if (!batch || isDoubtful) return members;
    const [example] = ranked(shown.filter(({ occurrences }) => !occurrences[0]!.spot));
    return members.map((draft): Draft =>
      draft === example ? standIn(draft, describe(batch, shown, corpus)) : { ...draft, quietReason: "generated" },
    );
  });
}
