import { groupBy, type Steps } from "../collections";
import { compareText } from "../content";
import type { Page, Statement } from "./corpus";
import { groupsOf, type Group } from "./groups";
import type { Matches } from "./matches";
import type { Stretch } from "./places";

/** Text that is compared with itself: that of one zone's pages and of the pages in none. */
export interface Scope {
  readonly zone: string | undefined;
  /** Whole runs, in the order of their pages' names. */
  readonly stretches: readonly Stretch[];
  /** The zone's own pages, or all in the scope of no zone. */
  readonly own: ReadonlySet<Page>;
}

/** Pages of different zones are never compared. A page with no zone is compared with all. */
export type ZoneOf = (pageName: string) => string | undefined;

function inOrder(stretches: readonly Stretch[]): Stretch[] {
  return stretches.toSorted((a, b) => compareText(a.page.name, b.page.name) || a.index - b.index);
}

/** The scope of no zone comes last. */
export function scopesOf(stretches: readonly Stretch[], zoneOf: ZoneOf): Scope[] {
  const byZone = groupBy(inOrder(stretches), ({ page }) => zoneOf(page.name));
  const common = byZone.get(undefined) ?? [];
  const pagesIn = (own: readonly Stretch[]): Set<Page> => new Set(own.map(({ page }) => page));
  byZone.delete(undefined);
  return [
    ...[...byZone].map(([zone, own]) => ({ zone, stretches: inOrder([...own, ...common]), own: pagesIn(own) })),
    { zone: undefined, stretches: common, own: pagesIn(common) },
  ];
}

export function* groupsIn({ stretches }: Scope, matches: Matches): Steps<Map<Statement, Group>> {
  const counts = new Map<Statement, number>();
  for (const { page, index, length } of stretches) {
    for (let at = index; at < index + length; at++) {
      const statement = page.statements[at];
      if (!statement || !(statement.repeated || matches.of(statement).length > 0)) continue;
      counts.set(statement, (counts.get(statement) ?? 0) + 1);
    }
    yield;
  }
  return yield* groupsOf(counts, matches);
}
