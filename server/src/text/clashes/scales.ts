import { changeOf, LIGHT_EDIT, type Change } from "../change";
import type { Scale } from "../english";
import type { Sides, Word } from "../reading";

function hasLevel(words: readonly Word[], before: string, scale: Scale, level: number): boolean {
  return words.some(({ levels, next }) => next === before && levels?.get(scale) === level);
}

/** Two levels of one scale, such as "must" and "may", stand before the same term of a light edit. */
export function scaleClashes({ a, b, likeness }: Sides): Change[] {
  if (likeness < LIGHT_EDIT) return [];
  const changes: Change[] = [];
  for (const one of a.words) {
    if (!one.levels) continue;
    for (const other of b.words) {
      if (!other.levels || one.next !== other.next) continue;
      for (const [scale, level] of one.levels) {
        const otherLevel = other.levels.get(scale);
        if (otherLevel === undefined || hasLevel(a.words, one.next, scale, otherLevel)) continue;
        if (!hasLevel(b.words, one.next, scale, level)) changes.push(changeOf(scale.kind, one, other));
      }
    }
  }
  return changes;
}
