import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import { baselineBefore, type Baseline } from "../io/baseline";
import { bearsOn } from "../report/around";
import { Presenter } from "../report/present";
import { Sections } from "../report/sections";
import type { Candidate } from "../report/sections/candidates";
import type { Selected } from "../report/select";
import type { Wanted } from "../report/wanted";
import type { Finding } from "../rules/finding";
import type { Draft } from "../rules/rule";
import { BaselineCheck } from "./baselined";
import type { Analysis, Documents } from "./types";

/** With what the recipe learns from, which is no part of the library. */
export interface OwnAnalysis extends Analysis {
  sectionCandidates(): Candidate[];
}

const BASELINED = { quietReason: "baselined", baselined: true } as const;
const FEW_FILES = 4;

function documentsOf(byFile: ReadonlyMap<string, Page>, presenter: Presenter): Documents {
  return {
    has: (file) => byFile.has(file),
    get: (file) => byFile.get(file) && presenter.documentOf(byFile.get(file)!),
    keys: () => byFile.keys(),
    list: () => Array.from(byFile.values(), ({ facts }) => facts),
    *values() {
      for (const page of byFile.values()) yield page.document();
    },
  };
}

function byPage(drafts: readonly Draft[]): (Draft[] | undefined)[] {
  const lists: (Draft[] | undefined)[] = [];
  for (const draft of drafts) {
    for (const { page } of draft.occurrences) if (lists[page]?.at(-1) !== draft) (lists[page] ??= []).push(draft);
  }
  return lists;
}

/** Later changes to the corpus leave the result as it is. */
export function analysisOf(
  { drafts: selected, rank }: Selected,
  corpus: Corpus,
  baseline: Baseline | undefined,
  summary: Pick<Analysis, "stats" | "skipped">,
  wanted?: Wanted,
): OwnAnalysis {
  const [presenter, pages] = [new Presenter(corpus.pages.byId.slice()), new Map(corpus.pages.byFile)];
  const held = baseline && new BaselineCheck(baseline, selected, corpus, presenter);
  const drafts = (wanted ? selected.filter(bearsOn(wanted, selected, corpus)) : selected).map((draft) => {
    if (held?.hasSpread(draft)) return { ...draft, quietReason: undefined };
    return held?.accepts(draft) && !draft.quietReason ? { ...draft, ...BASELINED } : draft;
  });
  const ranked = (some: readonly Draft[]): Finding[] => rank(some).map((one) => presenter.findingOf(one));

  // To look at one page, as after a keystroke, a search is quicker than to sort out all.
  const inFile = new Map<string, Finding[]>();
  let lists: ReturnType<typeof byPage> | undefined;
  const draftsIn = ({ id }: Page): readonly Draft[] =>
    inFile.size < FEW_FILES
      ? drafts.filter(({ occurrences }) => occurrences.some(({ page }) => page === id))
      : ((lists ??= byPage(drafts))[id] ?? []);

  const sections = new Sections(
    drafts,
    pages,
    presenter,
    wanted,
    // The index has a page's texts only until it is edited.
    (page, index) =>
      corpus.pages.byId[page.id] === page ? page.textAt(index) : presenter.documentOf(page).sentences[index]!.text,
  );
  let [all, pairs]: [Finding[]?, Analysis["sections"]?] = [];
  return {
    ...summary,
    get findings() {
      return (all ??= ranked(drafts));
    },
    get sections() {
      return (pairs ??= sections.among(ranked(drafts.filter(({ quietReason }) => !quietReason))));
    },
    documents: documentsOf(pages, presenter),
    findingsIn(file) {
      if (!inFile.has(file) && pages.has(file)) inFile.set(file, ranked(draftsIn(pages.get(file)!)));
      return inFile.get(file) ?? [];
    },
    count: (test) => drafts.reduce((count, draft) => count + Number(test(draft)), 0),
    sectionsAmong: (findings) => sections.among(findings),
    sectionCandidates: () => sections.candidates(({ quietReason }) => !quietReason, Infinity),
    sideBySide: (a, b) => sections.sideBySide(a, b),
    baselineBefore(files) {
      const changing = [...files].flatMap((file) => this.documents.get(file) ?? []);
      return baselineBefore(changing, this.findings, corpus.statements.census());
    },
    against(other) {
      const check = new BaselineCheck(other, selected, corpus, presenter);
      const those = (test: (draft: Draft) => boolean): Set<Finding> =>
        new Set(drafts.filter(test).map((draft) => presenter.findingOf(draft)));
      return {
        accepted: those((draft) => check.accepts(draft)),
        spread: those((draft) => check.hasSpread(draft)),
        unused: () => check.unused(),
      };
    },
  };
}
