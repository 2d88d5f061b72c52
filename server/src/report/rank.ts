import { compareText } from "../content";
import type { Page } from "../index/page";
import { KINDS } from "../rules";
import type { Draft } from "../rules/rule";
import { isDated } from "../rules/subject";

export type PageOf = (id: number) => Page;
export type Order = (a: Draft, b: Draft) => number;

interface Spread {
  /** The first two names among the pages. */
  readonly filePair: string;
  /** The copies are in several files, of which at least two are kept up to date. */
  readonly crossesFiles: boolean;
}

const spreads = new WeakMap<Draft["occurrences"], Spread>();

function spreadOf({ occurrences }: Draft, pageOf: PageOf): Spread {
  let spread = spreads.get(occurrences);
  if (!spread) {
    const pages = occurrences.map(({ page }) => pageOf(page));
    const names = [...new Set(pages.map(({ name }) => name))].sort(compareText);
    const crossesFiles = names.length > 1 && pages.filter((page) => !isDated(page)).length > 1;
    spreads.set(occurrences, (spread = { filePair: `${names[0]}\n${names[1]}`, crossesFiles }));
  }
  return spread;
}

/** Each kind that is about a spot has a tier, in the order of the rules. Repetition of any kind follows, by shape. */
const [GENERATED, PASSAGE, SENTENCE] = [0, 1, 2].map((step) => KINDS.length + step) as [number, number, number];

function tierOf({ kind, generated, occurrences, sentences }: Draft): number {
  if (generated) return GENERATED;
  return occurrences[0]!.spot ? KINDS.indexOf(kind) : sentences > 1 ? PASSAGE : SENTENCE;
}

/**
 * The order of findings: the shown, the baselined and then the other quiet ones, each by tier, by whether they cross
 * files, and by length. Passages of the two files that share most, among `drafts`, come together.
 */
export function orderAmong(drafts: readonly Draft[], pageOf: PageOf): Order {
  const crossesFiles = (draft: Draft): boolean => !draft.isPatterned && spreadOf(draft, pageOf).crossesFiles;
  const filePairOf = (draft: Draft): string =>
    !draft.quietReason && tierOf(draft) === PASSAGE && crossesFiles(draft) ? spreadOf(draft, pageOf).filePair : "";
  const sharedWords = new Map<string, number>();
  for (const draft of drafts) {
    const filePair = filePairOf(draft);
    if (filePair) sharedWords.set(filePair, (sharedWords.get(filePair) ?? 0) + draft.words);
  }

  const keys = new Map<Draft, { level: number; shared: number; filePair: string }>();
  const keyOf = (draft: Draft): NonNullable<ReturnType<typeof keys.get>> => {
    let key = keys.get(draft);
    if (!key) {
      const [filePair, silence] = [filePairOf(draft), draft.baselined ? 1 : draft.quietReason ? 2 : 0];
      const level = 2 * (silence * (SENTENCE + 1) + tierOf(draft)) + Number(!crossesFiles(draft));
      keys.set(draft, (key = { level, shared: sharedWords.get(filePair) ?? 0, filePair }));
    }
    return key;
  };
  return (a, b) => {
    const [one, other] = [keyOf(a), keyOf(b)];
    return (
      one.level - other.level ||
      other.shared - one.shared ||
      compareText(one.filePair, other.filePair) ||
      b.words - a.words ||
      compareText(a.id, b.id)
    );
  };
}
