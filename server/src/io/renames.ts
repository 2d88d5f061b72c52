import { append } from "../collections";
import { formatOf } from "../prose";

/** Git's own bar for a rename. */
const LEAST_SHARED = 0.5;

export function linesOf(text: string): Set<string> {
  return new Set(text.split(/\s*[\r\n]\s*/).filter(Boolean));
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
      .filter(({ from, shared }) => shared >= LEAST_SHARED && formatOf(from) === formatOf(to));
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of matches.sort((a, b) => b.shared - a.shared)) {
    if (renames.has(to) || taken.has(from)) continue;
    renames.set(to, from);
    taken.add(from);
  }
  return renames;
}
