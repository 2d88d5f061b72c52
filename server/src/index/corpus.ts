import { remembering } from "../collections";
import type { Model } from "../model/types";
import { countWords } from "../prose";
import { numbersOf } from "../text";
import { Nodes, type Node, type StoredNodes } from "./nodes";
import type { PageChange } from "./pageChange";
import { Pages, type StoredPages } from "./pages";
import { Pairs, type StoredPairs } from "./pairs";
import { Statements, type Statement, type StoredStatements } from "./statements";
import { NONE, type StoredTable } from "./table";
import { Verdicts } from "./verdicts";

/** Hears of each change that could alter a finding. */
export interface ChangeListener {
  pageChanged(change: PageChange): void;
  /** It has come or gone, or has other places, another text, or other versions. */
  statementChanged(statement: Statement): void;
  linkChanged(rarer: Statement, other: Statement): void;
}

/** Which sentences count. */
export interface Selection {
  readonly minimumWords: number;
  readonly isIgnored: (text: string) => boolean;
}

/** Each part needs those before it. */
export interface StoredCorpus {
  readonly statements?: StoredStatements;
  readonly pages?: StoredPages;
  readonly nodes?: StoredNodes;
  readonly pairs?: StoredPairs;
  readonly verdicts?: StoredTable;
}

/** An edited sentence's new version is usually among them. */
const NEAR_STATEMENTS = 6;
/** A link rests on this many sentences to each side of its places, and on their pages' headings. */
export const NEARBY = 4;
const MAX_OUTSIDE_VECTORS = 4000;

/** The tables of one workspace under one model. */
export class Corpus {
  readonly statements: Statements;
  readonly pages: Pages;
  readonly nodes: Nodes;
  readonly pairs: Pairs;
  readonly verdicts: Verdicts;
  private readonly vectorOf = remembering(MAX_OUTSIDE_VECTORS, (text) => this.model.embed([text]));

  constructor(
    readonly model: Model,
    private readonly listener: ChangeListener,
    stored: StoredCorpus,
  ) {
    const statements = (this.statements = new Statements(stored.statements));
    this.pages = new Pages(statements, stored.pages);
    this.nodes = new Nodes(statements, model, stored.nodes);
    const onLinkChanged = (a: Statement, b: Statement): void =>
      statements.copiesOf(a) <= statements.copiesOf(b) ? listener.linkChanged(a, b) : listener.linkChanged(b, a);
    this.pairs = new Pairs(statements, this.nodes, model.thresholds.cosine, onLinkChanged, stored.pairs);
    this.verdicts = new Verdicts((text) => model.understands(text), stored.verdicts);
  }

  /** Call when the `Selection` has changed. */
  unsettleAll(): void {
    for (const statement of this.statements.all()) this.statements.unsettled.add(statement);
    this.pages.forgetFolders();
  }

  setPage(...content: Parameters<Pages["replace"]>): void {
    const change = this.pages.replace(...content);
    const { old, page, start, end } = change;
    if (old && page) {
      const reach = Buffer.compare(old.data.headings, page.data.headings) === 0 ? NEARBY : Infinity;
      for (let index = Math.max(0, start - reach); index < Math.min(page.length, end + reach); index++) {
        this.statements.count(page.spellingAt(index), 0);
      }
    }
    this.listener.pageChanged(change);
  }

  /** Takes the changes of the pages through to the nodes. It must run to its end. `pause` lets other work in. */
  async settle({ minimumWords, isIgnored }: Selection, pause: () => Promise<void>): Promise<void> {
    const { statements, nodes, pairs, listener } = this;
    if (statements.unsettled.size === 0) return;
    const [changed, recounted] = [new Set<Node>(), new Set<Node>()];
    for (const statement of statements.unsettled) {
      const [copiesBefore, wasMember] = [statements.copiesOf(statement), nodes.of(statement) !== NONE];
      const hasNewText = statements.settle(statement, isIgnored);
      const copies = statements.copiesOf(statement);
      const isMember =
        copies > 0 &&
        statements.wordsIn(statement) >= minimumWords &&
        ((wasMember && !hasNewText) || this.isComparable(statements.textFor(statement)));

      if (hasNewText || copies === 0 || isMember !== wasMember) {
        pairs.forget(statement);
        if (wasMember) changed.add(nodes.leave(statement));
        if (isMember) changed.add(nodes.join(statement));
      } else if (isMember && copies > 1 !== copiesBefore > 1) recounted.add(nodes.of(statement));
      pairs.forgetLinksOf(statement);
      listener.statementChanged(statement);
      await pause();
    }
    this.pages.forgetPlaces();
    for (const node of changed) for (const member of nodes.membersOf(node)) listener.statementChanged(member);
    pairs.markUnpaired([...changed, ...recounted, ...nodes.settle(changed)]);
  }

  /** For a text that need not be in the docs, the nearest statements. Of several versions, that with its numbers. */
  statementsNear(text: string, minimumWords: number): Statement[] {
    const { model, nodes, statements } = this;
    if (countWords(text) < minimumWords || !this.isComparable(text)) return [];
    const numbers = numbersOf(text);
    return nodes
      .nearest(this.vectorOf(text), NEAR_STATEMENTS, model.thresholds)
      .flatMap(({ members }) =>
        members.length === 1
          ? members
          : (members.find((member) => numbersOf(statements.textFor(member)) === numbers) ?? []),
      );
  }

  /** Call when settled. */
  store(): Required<StoredCorpus> {
    return {
      statements: this.statements.store(),
      pages: this.pages.store(),
      nodes: this.nodes.store(),
      pairs: this.pairs.store(),
      verdicts: this.verdicts.store(),
    };
  }

  /** Any other text has only verbatim copies. */
  isComparable(text: string): boolean {
    return this.model.understands(text) || this.model.isForeign(text);
  }
}
