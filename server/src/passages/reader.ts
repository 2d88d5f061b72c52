import type { Corpus } from "../index/corpus";
import type { Document } from "../index/document";
import type { Page } from "../index/page";
import type { PairLink } from "../index/pairs";
import type { Folder } from "../index/pages";
import { comparePlaces, type Place } from "../index/places";
import type { Statement, Statements } from "../index/statements";
import { NONE } from "../index/table";
import type { Opinion, Side } from "../model/types";
import { identityOf } from "../prose";
import type { Criteria } from "./criteria";
import { groupsOf, type Graph, type Link } from "./groups";
import { Scope, type Cluster } from "./scope";

/** What some work came to, and the `pageRead`s and `slotRead`s that it rests on. */
export interface Tracked<Value> {
  readonly value: Value;
  readonly reads: string[];
}

export function pageRead({ id }: Page): string {
  return String(id);
}

export function slotRead({ folder }: Page, title: string): string {
  return `${folder}\n${title.toLowerCase()}`;
}

const pagesBySlot = new WeakMap<Folder["version"], Map<string, number>>();

/**
 * The index as the rules see it, for as long as that does not change. A cluster is checked again when a run that holds
 * one of its statements changes, or the group of any sentence in such a run. So a rule may read those runs freely.
 * What it learns from further off must come through here, or follow a call of `dependOn`.
 */
export class Reader implements Graph {
  readonly statements: Statements;
  private readonly links = new Map<Statement, readonly Link[]>();
  private readonly clusters = new Map<Statement, Cluster>();
  /** By statement: 1 if it has been found to be in no cluster. */
  private readonly lone: Uint8Array;
  private readonly scopes = new Map<string | undefined, Scope>();
  private readonly zones = new Map<Page, string | undefined>();
  private reads = new Set<string>();
  private isWaiting = false;

  constructor(
    readonly corpus: Corpus,
    readonly criteria: Criteria,
  ) {
    this.statements = corpus.statements;
    this.lone = new Uint8Array(corpus.statements.size);
  }

  /** Gives nothing if the work asked for a verdict that has yet to come. Then it must be done again. */
  track<Value>(work: () => Value): Tracked<Value> | undefined {
    [this.reads, this.isWaiting] = [new Set(), false];
    const value = work();
    return this.isWaiting ? undefined : { value, reads: [...this.reads] };
  }

  /** There is none where the model cannot read the texts. Nor is there while it is pending, which `track` notes. */
  verdictOn(a: Side, b: Side, minChance?: number): Opinion | undefined {
    const verdict = this.corpus.verdicts.ask(a, b, minChance);
    this.isWaiting ||= verdict === "pending";
    return verdict === "pending" ? undefined : verdict;
  }

  dependOn(page: Page): void {
    this.reads.add(pageRead(page));
  }

  documentOf(page: Page): Document {
    this.dependOn(page);
    return page.document();
  }

  /** How many pages of the page's folder have a heading with this title. */
  pagesWithHeading(page: Page, title: string): number {
    const { pages, version } = this.corpus.pages.folders.get(page.folder)!;
    let counts = pagesBySlot.get(version);
    if (!counts) {
      pagesBySlot.set(version, (counts = new Map<string, number>()));
      for (const { headings } of pages) {
        for (const own of new Set(headings.map((heading) => heading.title.toLowerCase())))
          counts.set(own, (counts.get(own) ?? 0) + 1);
      }
    }
    this.reads.add(slotRead(page, title));
    return counts.get(title.toLowerCase()) ?? 0;
  }

  zoneOf(page: Page): string | undefined {
    if (this.criteria.zoneOf && !this.zones.has(page)) this.zones.set(page, this.criteria.zoneOf(page.name));
    return this.zones.get(page);
  }

  scopeOf(zone: string | undefined): Scope {
    if (!this.scopes.has(zone)) this.scopes.set(zone, new Scope(zone, this));
    return this.scopes.get(zone)!;
  }

  /** In the order of the pages' names. */
  placesOf(statements: Statement | readonly Statement[]): Place[] {
    const { pages } = this.corpus;
    if (typeof statements === "number") return pages.placesOf(statements);
    return statements.flatMap((statement) => pages.placesOf(statement)).sort(comparePlaces);
  }

  identityOf(statement: Statement): string {
    return identityOf(this.statements.textFor(statement));
  }

  labelOn(a: Statement, b: Statement): boolean | undefined {
    const { labels } = this.criteria;
    return labels.isEmpty ? undefined : labels.of(this.identityOf(a))?.get(this.identityOf(b));
  }

  copyLinkOf(statement: Statement): PairLink | undefined {
    const pair = this.corpus.pairs.find(statement, statement);
    return pair === NONE ? undefined : this.corpus.pairs.linkOf(pair);
  }

  linksOf(statement: Statement): readonly Link[] {
    return this.allLinksOf(statement).filter(({ kind }) => kind !== "conflict");
  }

  private allLinksOf(statement: Statement): readonly Link[] {
    const { pairs, statements } = this.corpus;
    const known = this.links.get(statement);
    if (known) return known;
    const links: Link[] = [];
    for (const pair of pairs.of(statement)) {
      const link = pairs.linkOf(pair);
      if (!link || link.kind === "copy") continue;
      const other = pairs.statementsOf(pair).find((one) => one !== statement)!;
      links.push({ ...link, other, labelled: this.labelOn(statement, other) === true });
    }
    links.sort((a, b) => b.score - a.score || statements.hashOf(a.other) - statements.hashOf(b.other));
    if (links.length > 0) this.links.set(statement, links);
    return links;
  }

  linkBetween(a: Statement, b: Statement): Link | undefined {
    return this.corpus.pairs.find(a, b) === NONE ? undefined : this.linksOf(a).find(({ other }) => other === b);
  }

  /** Its links of the kind `conflict`, which `linksOf` leaves out. */
  conflictsOf(statement: Statement): Link[] {
    return this.allLinksOf(statement).filter(({ kind }) => kind === "conflict");
  }

  /** The statements that share its cluster for a reason of their own. */
  relativesOf(statement: Statement): Statement[] {
    return this.allLinksOf(statement).map(({ other }) => other);
  }

  /** A statement that stands once and has no relatives is in none. */
  clusterOf(statement: Statement): Cluster | undefined {
    if (this.lone[statement]) return undefined;
    const known = this.clusters.get(statement);
    if (known || this.statements.copiesOf(statement) === 0) return known;
    const members = new Set([statement]);
    for (const member of members) for (const other of this.relativesOf(member)) members.add(other);
    if (members.size === 1 && this.statements.copiesOf(statement) === 1) return void (this.lone[statement] = 1);

    const statements = [...members].sort((a, b) => this.statements.hashOf(a) - this.statements.hashOf(b));
    const cluster = { statements, groups: this.groupsByZone(statements) };
    for (const member of statements) this.clusters.set(member, cluster);
    return cluster;
  }

  /** It works out nothing about `b`. */
  areInOneCluster(a: Statement, b: Statement): boolean {
    const cluster = this.clusterOf(a);
    return cluster !== undefined && this.clusters.get(b) === cluster;
  }

  private groupsByZone(statements: readonly Statement[]): Cluster["groups"] {
    const { zoneOf, thresholds } = this.criteria;
    const places = zoneOf ? statements.flatMap((statement) => this.placesOf(statement)) : [];
    const zones = [...new Set(places.flatMap(({ page }) => this.zoneOf(page) ?? []))].sort();
    return new Map(
      [...zones, undefined].map((zone) => {
        const copiesOf = (statement: Statement): number =>
          zoneOf ? this.scopeOf(zone).placesOf(statement).length : this.statements.copiesOf(statement);
        const counts = statements.map((one) => [one, copiesOf(one)] as const).filter(([, copies]) => copies > 0);
        return [zone, groupsOf(new Map(counts), this, thresholds)];
      }),
    );
  }
}
