import type { Page } from "../index/page";
import { statementAt, type Place } from "../index/places";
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

/** Text that is compared with itself: that of one zone's pages and of the pages in none. */
export class Scope {
  /** By a sentence's index, where that is known: whether a passage that holds the sentence before may go on to it. */
  private readonly continues = new Map<Page, boolean[]>();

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
    const statement = page.statementAt(index);
    const byZone = this.source.clusterOf(statement)?.groups;
    return (byZone?.get(this.zone) ?? byZone?.get(undefined))?.get(statement);
  }

  /** Nothing, unless the two are in one. */
  groupOfBoth(a: Place, b: Place): Group | undefined {
    if (!this.source.areInOneCluster(statementAt(a), statementAt(b))) return undefined;
    const group = this.groupAt(a.page, a.index);
    return group === this.groupAt(b.page, b.index) ? group : undefined;
  }

  /** The group of the sentence next to `index`, if one passage can hold both. */
  groupBeside(page: Page, index: number, way: 1 | -1): Group | undefined {
    if (!page.inOneRun(index, index + way)) return undefined;
    const group = this.groupAt(page, index + way);
    return group && this.continuesTo(page, Math.max(index, index + way)) ? group : undefined;
  }

  private continuesTo(page: Page, at: number): boolean {
    let known = this.continues.get(page);
    if (!known) this.continues.set(page, (known = []));
    if (known[at] !== undefined) return known[at];
    let first = at;
    while (page.inOneRun(at, first - 1) && this.groupAt(page, first - 1)) first--;
    const seen = new Set<Group>();
    for (let index = first; page.inOneRun(at, index); index++) {
      const group = this.groupAt(page, index);
      // Ending a passage where a group comes again keeps a page of one repeated sentence linear.
      if (!group || seen.has(group)) seen.clear();
      known[index] = seen.size > 0;
      if (!group) break;
      seen.add(group);
    }
    return known[at]!;
  }
}
