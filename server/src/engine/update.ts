// pages → statements → nodes → neighbours → pairs → links → clusters → drafts
// Each step takes the rows that wait for it, and passes on those that it changed. So a cold run, a cached run, a
// keystroke and a branch switch are the same steps, and what an aborted run leaves is there for the next.
import type { Corpus } from "../index/corpus";
import type { Page } from "../index/page";
import type { Pair } from "../index/pairs";
import { NONE } from "../index/table";
import { breathe } from "../io/pace";
import type { Criteria } from "../passages/criteria";
import type { History } from "../passages/history";
import { Reader, type Tracked } from "../passages/reader";
import type { Cluster } from "../passages/scope";
import { KINDS, RULES } from "../rules";
import { linkFor } from "../rules/link";
import type { Draft } from "../rules/rule";
import type { ModelWork } from "./modelWork";
import type { Results } from "./results";
import type { RunOptions } from "./types";

const CHECKS = [...new Set(KINDS.flatMap((kind) => RULES[kind].check ?? []))];
const PAGE_CHECKS = KINDS.flatMap((kind) => RULES[kind].checkPages ?? []);
const EDIT_CHECKS = KINDS.flatMap((kind) => RULES[kind].checkChange ?? []);

/** One run of the steps that follow the encoder. */
export class Update {
  /** How many clusters it has checked. */
  checked = 0;
  /** It remembers what it has read, so use it only on statements whose clusters are linked. */
  readonly reader: Reader;

  constructor(
    readonly corpus: Corpus,
    private readonly work: ModelWork,
    criteria: Criteria,
    readonly run: RunOptions,
  ) {
    this.reader = new Reader(corpus, criteria);
    corpus.verdicts.questions.clear();
  }

  /** Neighbours are paired one after another, which saves the judge encodings. */
  async pair(): Promise<void> {
    const { pairs, statements } = this.corpus;
    await this.work.scan(this.run);
    for (const first of pairs.unpaired) {
      const stack = [first];
      for (let node = stack.pop(); node; node = stack.pop()) {
        if (pairs.unpaired.has(node)) stack.push(...pairs.pair(node));
        await breathe(this.run.signal);
      }
    }
    for (const keys of this.reader.criteria.labels.keysOfMatches) {
      const [a, b] = keys.map((key) => statements.findStored(key));
      if (a !== NONE && b !== NONE) pairs.addLabelled(a!, b!);
    }
  }

  /** Judges and links those of the pairs that wait for it. */
  async link(wanted: readonly Pair[]): Promise<void> {
    const { pairs } = this.corpus;
    await this.work.judge(
      wanted.filter((pair) => pairs.unjudged.has(pair)),
      this.run,
    );
    await this.untilAnswered(
      wanted.filter((pair) => pairs.unlinked.has(pair)),
      (pair) => linkFor(pair, this.reader),
      (pair, { value }) => pairs.setLink(pair, value),
    );
  }

  /** Brings all the results up to date. */
  async checkAll(results: Results): Promise<void> {
    const { pairs } = this.corpus;
    await this.link([...pairs.unjudged, ...pairs.unlinked]);
    await results.spread(this.reader, this.run.signal);
    const clusters = new Set<Cluster>();
    for (const statement of results.unchecked) {
      const cluster = this.reader.clusterOf(statement);
      if (cluster) clusters.add(cluster);
      else results.unchecked.delete(statement);
      await breathe(this.run.signal);
    }
    await this.check(clusters, (cluster, result) => results.set(cluster, result));
  }

  check(clusters: Iterable<Cluster>, onResult: (cluster: Cluster, result: Tracked<Draft[]>) => void): Promise<void> {
    const check = (cluster: Cluster): Draft[] => CHECKS.flatMap((one) => one(cluster, this.reader));
    return this.untilAnswered([...clusters], check, (cluster, result) => {
      this.checked++;
      onResult(cluster, result);
    });
  }

  checkPages(wanted?: ReadonlySet<Page>): Draft[] {
    return PAGE_CHECKS.flatMap((check) => check(this.reader, wanted));
  }

  async checkEdits(history: History): Promise<Draft[]> {
    const drafts: Draft[] = [];
    await this.untilAnswered(
      history.changes,
      (change) => EDIT_CHECKS.flatMap((check) => check(change, history, this.reader)),
      (_, { value }) => drafts.push(...value),
    );
    return drafts;
  }

  /** An item whose check asks for a verdict that has yet to come is checked again once it has. */
  private async untilAnswered<Item, Value>(
    items: readonly Item[],
    check: (item: Item) => Value,
    onResult: (item: Item, result: Tracked<Value>) => void,
  ): Promise<void> {
    while (items.length > 0) {
      const waiting: Item[] = [];
      for (const item of items) {
        const result = this.reader.track(() => check(item));
        if (result) onResult(item, result);
        else waiting.push(item);
        await breathe(this.run.signal);
      }
      await this.work.answer(this.run);
      items = waiting;
    }
  }
}
