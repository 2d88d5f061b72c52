import { append } from "../collections";
import { formatOf } from "../prose";
import { likenessOf, vocabularyOf } from "../text";

/** Git's own bar for a rename. */
const LEAST_SHARED = 0.5;
/** A short page that was also edited, or one that was rewrapped, keeps its words and not its lines. */
const LEAST_LIKENESS = 0.8;
const MOST_PAIRS_BY_WORDS = 2500;

export function linesOf(text: string): Set<string> {
  return new Set(text.split(/\s*[\r\n]\s*/).filter(Boolean));
}

interface Match {
  readonly from: string;
  readonly to: string;
  readonly shared: number;
}

/** The best first. */
function matchesByWords(deleted: readonly [string, string][], added: readonly [string, string][]): Match[] {
  if (deleted.length === 0 || deleted.length * added.length > MOST_PAIRS_BY_WORDS) return [];
  const [old, fresh] = [deleted, added].map((files) =>
    files.map(([name, text]) => ({ name, words: vocabularyOf(text) })),
  );
  return old!
    .flatMap((a) => fresh!.map((b) => ({ from: a.name, to: b.name, shared: likenessOf(a.words, b.words) })))
    .filter(({ shared }) => shared >= LEAST_LIKENESS)
    .sort((a, b) => b.shared - a.shared);
}

/** For each added file that is mostly a deleted one, the deleted one's name. Both maps go from name to text. */
export function findRenames(
  deleted: ReadonlyMap<string, string>,
  added: ReadonlyMap<string, string>,
): Map<string, string> {
  const holders = new Map<string, { readonly from: string; readonly size: number }[]>();
  for (const [from, text] of deleted) {
    const lines = linesOf(text);
    const holder = { from, size: lines.size };
    for (const line of lines) append(holders, line, holder);
  }

  const matches = [...added].flatMap(([to, text]) => {
    const lines = linesOf(text);
    const counts = new Map<{ readonly from: string; readonly size: number }, number>();
    for (const line of lines) {
      for (const holder of holders.get(line) ?? []) counts.set(holder, (counts.get(holder) ?? 0) + 1);
    }
    return [...counts]
      .map(([{ from, size }, count]) => ({ from, to, shared: count / Math.max(size, lines.size) }))
      .filter(({ shared }) => shared >= LEAST_SHARED);
  });
  matches.sort((a, b) => b.shared - a.shared);

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  const take = ({ from, to }: Match): void => {
    if (renames.has(to) || taken.has(from) || formatOf(from) !== formatOf(to)) return;
    renames.set(to, from);
    taken.add(from);
  };
  matches.forEach(take);
  matchesByWords(
    [...deleted].filter(([from]) => !taken.has(from)),
    [...added].filter(([to]) => !renames.has(to)),
  ).forEach(take);
  return renames;
}
