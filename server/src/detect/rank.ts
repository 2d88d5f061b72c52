import type { Steps } from "../collections";
import { compareText } from "../content";
import type { Page } from "./corpus";
import type { Finding } from "../rules/finding";

export interface Reported {
  readonly finding: Finding;
  /** One for each occurrence. */
  readonly pages: readonly Page[];
  /** How much the copies share. Sentences too short to count are left out. */
  readonly sentences: number;
  readonly words: number;
  /** The copies are in pages that follow one pattern, and so were most likely meant. */
  readonly isPatterned?: boolean;
}

const TIERS = [
  "stale",
  "drift across files",
  "drift",
  "conflict",
  "generated",
  "passage across files",
  "passage",
  "sentence across files",
  "sentence",
] as const;

/** A date in the path or a version in the file's name, as blog posts and upgrade guides have. */
const DATED = /(?:^|\D)20\d\d[/-][01]\d[/-]|\d\.\d[^/]*$/;

/** A dated page is a record of its time, which nobody keeps in step. */
export function isDated({ name }: Page): boolean {
  return DATED.test(name);
}

function hasLivingCopies(pages: readonly Page[]): boolean {
  return pages.filter((page) => !isDated(page)).length > 1;
}

function tierOf(
  { finding: { kind, generated }, pages, sentences, isPatterned }: Reported,
  crossesFiles: boolean,
): (typeof TIERS)[number] {
  if (kind === "stale" || kind === "conflict") return kind;
  if (generated) return "generated";
  const shape = kind === "drift" ? kind : sentences > 1 ? "passage" : "sentence";
  return crossesFiles && !isPatterned && hasLivingCopies(pages) ? `${shape} across files` : shape;
}

/** By tier, then by length. Passages of the two files that share most come together, and quiet findings come last. */
export function* rank(reported: readonly Reported[]): Steps<Reported[]> {
  const filePairs = new Map<string, { readonly names: string; words: number }>();
  const entries = [];
  for (const one of reported) {
    const { finding, pages, words } = one;
    const [first, second] = [...new Set(pages.map(({ name }) => name))].sort(compareText);
    const tier = tierOf(one, second !== undefined);
    const names = tier === "passage across files" && !finding.quiet ? `${first}\n${second}` : "";
    const filePair = filePairs.get(names) ?? { names, words: 0 };
    filePair.words += words;
    filePairs.set(names, filePair);
    entries.push({ one, tier: TIERS.indexOf(tier) + (finding.quiet ? TIERS.length : 0), filePair });
    yield;
  }
  entries.sort(
    (a, b) =>
      a.tier - b.tier ||
      b.filePair.words - a.filePair.words ||
      compareText(a.filePair.names, b.filePair.names) ||
      b.one.words - a.one.words ||
      compareText(a.one.finding.id, b.one.finding.id),
  );
  return entries.map(({ one }) => one);
}
