import { compareText } from "../content";
import type { Corpus } from "../index/corpus";
import type { Statement } from "../index/statements";
import { keyOf, type Key } from "../index/table";
import { acceptedBy, recordedCopies, unusedEntries, type Baseline, type BaselineEntry } from "../io/baseline";
import { identityOf } from "../prose";
import type { Presenter } from "../report/present";
import { RULES } from "../rules";
import type { Draft } from "../rules/rule";

interface Memo {
  /** By a statement's hash. */
  readonly copies: Map<number, number>;
  /** By identity. */
  readonly keys: Map<string, Key>;
}

/** The editor applies the baseline after every edit. */
const memos = new WeakMap<Baseline, Memo>();

/** Holds drafts against a baseline. One whose sentences all have the copies that it recorded needs no closer look. */
export class BaselineCheck {
  private readonly memo: Memo;

  constructor(
    private readonly baseline: Baseline,
    private readonly corpus: Corpus,
    private readonly presenter: Presenter,
  ) {
    this.memo = memos.get(baseline) ?? { copies: new Map(), keys: new Map() };
    memos.set(baseline, this.memo);
  }

  accepted(drafts: readonly Draft[]): Set<Draft> {
    const lasting = drafts.filter(({ kind }) => RULES[kind].canBeBaselined);
    const doubtful = this.doubtfulAmong(lasting);
    const findings = [...doubtful].map((draft) => this.presenter.findingOf(draft));
    const accepted = acceptedBy(this.baseline, findings, (identity) => this.copiesOf(identity));
    return new Set(lasting.filter((draft) => !doubtful.has(draft) || accepted.has(this.presenter.findingOf(draft))));
  }

  /** The entries that are no longer needed, if the drafts are those of all that the baseline covers. */
  unused(drafts: readonly Draft[]): BaselineEntry[] {
    const lasting = drafts.filter(({ kind }) => RULES[kind].canBeBaselined);
    const inFindings = new Set(lasting.flatMap((draft) => this.statementsOf(draft)));
    const findings = [...this.doubtfulAmong(lasting)].map((draft) => this.presenter.findingOf(draft));
    const isInFinding = (identity: string): boolean => inFindings.has(this.statementWith(identity));
    return unusedEntries(this.baseline, findings, (identity) => this.copiesOf(identity), isInFinding);
  }

  /** In an order that follows from their content, since they may compete for what an entry allows. */
  private doubtfulAmong(drafts: readonly Draft[]): Set<Draft> {
    const { statements } = this.corpus;
    const isAsRecorded = (statement: Statement): boolean => {
      const hash = statements.hashOf(statement);
      if (!this.memo.copies.has(hash))
        this.memo.copies.set(hash, recordedCopies(this.baseline, identityOf(statements.textFor(statement))));
      return this.memo.copies.get(hash) === statements.copiesOf(statement);
    };
    const doubtful = drafts.filter((draft) => draft.generated ?? !this.statementsOf(draft).every(isAsRecorded));
    return new Set(doubtful.sort((a, b) => compareText(a.id, b.id)));
  }

  private statementsOf({ occurrences }: Draft): Statement[] {
    const statements = new Set<Statement>();
    for (const { page, index, length } of occurrences)
      for (let at = index; at < index + length; at++) statements.add(this.corpus.pages.byId[page]!.statementAt(at));
    return [...statements];
  }

  private statementWith(identity: string): Statement {
    if (!this.memo.keys.has(identity)) this.memo.keys.set(identity, keyOf(identity));
    return this.corpus.statements.findStored(this.memo.keys.get(identity)!);
  }

  private copiesOf(identity: string): number {
    return this.corpus.statements.copiesOf(this.statementWith(identity));
  }
}
