import type { Page } from "../index/page";
import { runAround, statementAt, type Place } from "../index/places";
import type { Statement } from "../index/statements";
import type { Group } from "./groups";

/** Statements that links connect. A repeated statement with none is a cluster of one. */
export interface Cluster {
  /** In the order of their hashes. */
  readonly statements: readonly Statement[];
  /** Its groups in each zone that it has a place in, and last in the pages of no zone. */
  readonly groups: ReadonlyMap<string | undefined, ReadonlyMap<Statement, Group>>;
}

interface Source {
  zoneOf(page: Page): string | undefined;
  placesOf(statements: Statement | readonly Statement[]): Place[];
  clusterOf(statement: Statement): Cluster | undefined;
  areInOneCluster(a: Statement, b: Statement): boolean;
}

/** By a sentence's index, for the runs that have been looked at. */
interface PageGroups {
  /** `null` for a sentence in no group. */
  readonly groups: (Group | null | undefined)[];
  /** Whether a passage that holds the sentence before may go on to it. */
  readonly continues: boolean[];
}

/** Text that is compared with itself: that of one zone's pages and of the pages in none. */
export class Scope {
  private readonly byPage = new Map<Page, PageGroups>();

  constructor(
    readonly zone: string | undefined,
    private readonly source: Source,
  ) {}

  /** What has no place in a page of its own is found in the scope of no zone. */
  owns({ page }: Place): boolean {
    return this.source.zoneOf(page) === this.zone;
  }

  placesOf(statements: Statement | readonly Statement[]): Place[] {
    const { source, zone } = this;
    return source.placesOf(statements).filter(({ page }) => (source.zoneOf(page) ?? zone) === zone);
  }

  groupsIn({ groups }: Cluster): Group[] {
    return [...new Set(groups.get(this.zone)!.values())];
  }

  placesOfGroup({ representative, scores }: Group): Place[] {
    return this.placesOf(scores.size > 0 ? [representative, ...scores.keys()] : representative);
  }

  groupAt(page: Page, index: number): Group | undefined {
    return this.lookAt(page, index).groups[index] ?? undefined;
  }

  /** Nothing, unless the two are in one. */
  groupOfBoth(a: Place, b: Place): Group | undefined {
    if (!this.source.areInOneCluster(statementAt(a), statementAt(b))) return undefined;
    const group = this.groupAt(a.page, a.index);
    return group === this.groupAt(b.page, b.index) ? group : undefined;
  }

  /** The group of the sentence next to `index`, if one passage can hold both. */
  groupBeside(page: Page, index: number, way: 1 | -1): Group | undefined {
    const { groups, continues } = this.lookAt(page, index);
    return continues[Math.max(index, index + way)] ? groups[index + way]! : undefined;
  }

  private lookAt(page: Page, at: number): PageGroups {
    let known = this.byPage.get(page);
    if (!known) this.byPage.set(page, (known = { groups: [], continues: [] }));
    if (known.groups[at] !== undefined) return known;
    const run = runAround({ page, index: at });
    const seen = new Set<Group>();
    for (let index = run.index; index < run.index + run.length; index++) {
      const statement = page.statementAt(index);
      const byZone = this.source.clusterOf(statement)?.groups;
      const group = (byZone?.get(this.zone) ?? byZone?.get(undefined))?.get(statement);
      // Ending a passage where a group comes again keeps a page of one repeated sentence linear.
      if (!group || seen.has(group)) seen.clear();
      known.groups[index] = group ?? null;
      known.continues[index] = seen.size > 0;
      if (group) seen.add(group);
    }
    return known;
  }
}
