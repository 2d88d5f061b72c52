import type { Random } from "./random";

export interface SplittablePair {
  readonly a: string;
  readonly b: string;
  readonly label: string;
}

/** The pairs that shared sentences tie together. */
function components<T extends SplittablePair>(pairs: readonly T[]): T[][] {
  const parents = new Map<string, string>();
  const rootOf = (text: string): string => {
    let root = text.toLowerCase();
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) {
      parents.set(root, parents.get(parent) ?? parent);
      root = parent;
    }
    return root;
  };
  for (const { a, b } of pairs) {
    const [rootA, rootB] = [rootOf(a), rootOf(b)];
    if (rootA !== rootB) parents.set(rootA, rootB);
  }
  const groups = new Map<string, T[]>();
  for (const pair of pairs) {
    const root = rootOf(pair.a);
    if (!groups.get(root)?.push(pair)) groups.set(root, [pair]);
  }
  return [...groups.values()];
}

/** Folds of like size and like share of `same`. No sentence is in two, or a model would be tested on what it learned. */
export function splitIntoFolds<T extends SplittablePair>(pairs: readonly T[], count: number, random: Random): T[][] {
  const folds = Array.from({ length: count }, () => ({ pairs: [] as T[], same: 0 }));
  for (const group of random.shuffled(components(pairs)).sort((a, b) => b.length - a.length)) {
    const same = group.filter(({ label }) => label === "same").length;
    const crowding = folds.map((fold) => same * fold.same + (group.length - same) * (fold.pairs.length - fold.same));
    const fold = folds[crowding.indexOf(Math.min(...crowding))]!;
    fold.pairs = fold.pairs.concat(group);
    fold.same += same;
  }
  return folds.map((fold) => fold.pairs);
}
