import type { Random } from "./random";

/** Sorting within this many batches keeps padding small and still mixes each epoch anew. */
const BATCHES_SORTED_TOGETHER = 40;

function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** Every item once, in shuffled batches of like length. */
export function batchesByLength<T>(
  items: readonly T[],
  size: number,
  lengthOf: (item: T) => number,
  random: Random,
): T[][] {
  const pools = chunks(random.shuffled(items), size * BATCHES_SORTED_TOGETHER);
  const sorted = pools.map((pool) => pool.sort((a, b) => lengthOf(a) - lengthOf(b)));
  return random.shuffled(sorted.flatMap((pool) => chunks(pool, size)));
}
