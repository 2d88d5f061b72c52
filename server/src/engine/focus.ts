// The drafts that decide the findings of some text, with no more judged than those need.
import type { Page } from "../index/page";
import type { Pair } from "../index/pairs";
import { placeKey, placesIn, runAround, runsAround, statementAt, wholeOf, type Stretch } from "../index/places";
import type { Statement } from "../index/statements";
import { NONE } from "../index/table";
import { breathe } from "../io/pace";
import { MAX_GAP } from "../passages/alignment";
import type { History } from "../passages/history";
import type { Cluster } from "../passages/scope";
import { Batches, type Batch } from "../report/batches";
import type { Wanted } from "../report/wanted";
import type { Draft } from "../rules/rule";
import { spotKey } from "../rules/spots";
import type { Update } from "./update";

function statementsIn(stretches: readonly Stretch[]): Statement[] {
  return stretches
    .flatMap(placesIn)
    .map(statementAt)
    .filter((statement) => statement !== NONE);
}

export class Focus {
  /** By cluster. */
  private readonly drafts: Draft[][] = [];
  private readonly linked = new Set<Statement>();
  private readonly checked = new Set<Cluster>();
  private readonly preparedRuns = new Set<number>();
  private readonly allBatches: Batches;
  // What `comparedWith` has asked for.
  private readonly batches = new Set<Batch>();
  private readonly disputed = new Set<number>();
  private readonly followed = new Set<Draft>();

  constructor(
    private readonly update: Update,
    private readonly wanted: Wanted,
  ) {
    this.allBatches = new Batches(update.corpus);
  }

  /** Some drafts of other pages come with them, of which the selection may then be wrong. */
  async find(history: History): Promise<Draft[][]> {
    await this.prepare(history.additions.map(runAround));
    const fromEdits = await this.update.checkEdits(history);
    let wanted = await this.chainedTo(this.wanted.stretches);
    while (wanted.length > 0) {
      await this.check(wanted);
      wanted = this.comparedWith();
    }
    return [fromEdits, ...this.drafts];
  }

  /** A draft may start far from a sentence that it holds, but then the sentences between are in clusters, less gaps. */
  private async chainedTo(stretches: readonly Stretch[]): Promise<Stretch[]> {
    await this.linkClustersOf(statementsIn(runsAround(stretches.flatMap(placesIn))));
    const endOfChain = (page: Page, from: number, way: 1 | -1): number => {
      let last = from;
      for (let at = from + way; Math.abs(at - last) <= MAX_GAP + 1 && page.inOneRun(from, at); at += way)
        if (this.update.reader.clusterOf(page.statementAt(at))) last = at;
      return last;
    };
    const chains: Stretch[] = [];
    for (const { page, index, length } of stretches) {
      const before = chains.at(-1);
      const done = before?.page === page ? before.index + before.length : 0;
      if (index + length < done) continue;
      const [first, last] = [
        index < done ? done : endOfChain(page, index, -1),
        endOfChain(page, index + length - 1, 1),
      ];
      chains.push({ page, index: first, length: last + 1 - first });
    }
    return chains;
  }

  /**
   * The further text whose drafts the selection compares with those at hand: the generated pages that one folds into,
   * and every place that says what one of their spots does.
   */
  private comparedWith(): Stretch[] {
    const { corpus, reader } = this.update;
    const { batches, disputed, followed } = this;
    const wanted: Stretch[][] = [];
    for (const draft of this.drafts.flat()) {
      const batch = this.allBatches.of(draft);
      const spots = draft.occurrences.filter(({ spot, source }) => spot && !source);
      const isInFocus = this.wanted.concerns(draft);
      if (isInFocus && batch && !batches.has(batch)) {
        batches.add(batch);
        wanted.push([...batch.pages].map(wholeOf));
      }
      if (!isInFocus && !(batch && batches.has(batch)) && !spots.some((one) => disputed.has(spotKey(one)))) continue;
      if (followed.has(draft)) continue;
      followed.add(draft);
      for (const { page: id, index, spot } of spots) {
        const [page, first] = [corpus.pages.byId[id]!, index + spot!.offset];
        const places = spot!.length > 0 ? reader.placesOf(page.statementAt(first)) : [{ page, index }];
        disputed.add(placeKey(page.id, first));
        for (const place of places) disputed.add(placeKey(place.page.id, place.index));
        wanted.push(runsAround(places));
      }
    }
    return wanted.flat();
  }

  private async check(stretches: readonly Stretch[]): Promise<void> {
    const { update } = this;
    await this.prepare(stretches);
    const clusters = new Set(statementsIn(stretches).flatMap((statement) => update.reader.clusterOf(statement) ?? []));
    const fresh = [...clusters].filter((cluster) => !this.checked.has(cluster));
    await update.check(fresh, (cluster, { value }) => {
      this.checked.add(cluster);
      this.drafts.push(value);
    });
  }

  /** Links all that a check of the stretches' clusters reads: those clusters, and the others in their runs. */
  private async prepare(stretches: readonly Stretch[]): Promise<void> {
    const { reader, run } = this.update;
    const own = statementsIn(stretches);
    await this.linkClustersOf(own);
    const runs: Stretch[] = [];
    for (const cluster of new Set(own.flatMap((statement) => reader.clusterOf(statement) ?? []))) {
      for (const one of runsAround(reader.placesOf(cluster.statements))) {
        if (!this.preparedRuns.has(placeKey(one.page.id, one.index))) runs.push(one);
        this.preparedRuns.add(placeKey(one.page.id, one.index));
      }
      await breathe(run.signal);
    }
    await this.linkClustersOf(statementsIn(runs));
  }

  private async linkClustersOf(statements: readonly Statement[]): Promise<void> {
    const { corpus, reader } = this.update;
    for (let reached = statements; reached.length > 0;) {
      const fresh = [...new Set(reached)].filter((statement) => !this.linked.has(statement));
      await this.update.link([...new Set<Pair>(fresh.flatMap((statement) => corpus.pairs.of(statement)))]);
      for (const statement of fresh) this.linked.add(statement);
      reached = fresh.flatMap((statement) => reader.relativesOf(statement));
    }
  }
}
