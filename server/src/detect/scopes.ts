import { groupBy, type Steps } from "./collections";
import { compareText } from "./content";
import type { Page, Statement } from "./corpus";
import { groupsOf, type Group, type Matches } from "./groups";

/** Pages that are compared with each other: those of one zone and those of none. */
export interface Scope {
  readonly zone: string | undefined;
  /** In the order of their names. */
  readonly pages: readonly Page[];
  /** The zone's own pages, or all in the scope of no zone. */
  readonly own: ReadonlySet<Page>;
}

/** Pages of different zones are never compared. A page with no zone is compared with all. */
export type ZoneOf = (pageName: string) => string | undefined;

/** The scope of no zone comes last. */
export function scopesOf(pages: Iterable<Page>, zoneOf: ZoneOf): Scope[] {
  const byName = (a: Page, b: Page): number => compareText(a.name, b.name);
  const pagesByZone = groupBy([...pages].sort(byName), ({ name }) => zoneOf(name));
  const common = pagesByZone.get(undefined) ?? [];
  pagesByZone.delete(undefined);
  return [
    ...[...pagesByZone].map(([zone, own]) => ({ zone, pages: [...own, ...common].sort(byName), own: new Set(own) })),
    { zone: undefined, pages: common, own: new Set(common) },
  ];
}

export function* groupsIn({ pages }: Scope, matches: Matches): Steps<Map<Statement, Group>> {
  const counts = new Map<Statement, number>();
  for (const page of pages) {
    for (const statement of page.statements) {
      if (!statement || !(statement.repeated || matches.byStatement.has(statement))) continue;
      counts.set(statement, (counts.get(statement) ?? 0) + 1);
    }
    yield;
  }
  return yield* groupsOf(counts, matches);
}
