import { groupBy, sumOf } from "../collections";
import { compareText } from "../content";
import type { Corpus } from "../index/corpus";
import type { Statement } from "../index/statements";
import { keyOf, type Key } from "../index/table";
import { acceptedBy, recordedCopies, unusedEntries, type Baseline, type BaselineEntry } from "../io/baseline";
import { identityOf } from "../prose";
import type { Presenter } from "../report/present";
import { RULES } from "../rules";
import type { Draft } from "../rules/rule";

/** A statement as the baseline knows it. */
interface Recorded {
  readonly identity: string;
  readonly copies: number;
}

interface Memo {
  /** By a statement's hash. */
  readonly records: Map<number, Recorded>;
  /** By identity. */
  readonly keys: Map<string, Key>;
}

/** The editor applies the baseline after every edit. */
const memos = new WeakMap<Baseline, Memo>();

function standInsOf({ occurrences }: Draft): string[] {
  return occurrences.flatMap(({ source }) => source?.text ?? []);
}

/** Holds drafts against a baseline. One whose sentences all have the copies that it recorded needs no closer look. */
export class BaselineCheck {
  private readonly memo: Memo;
  private readonly lasting: readonly Draft[];
  /** In an order that follows from their content, since they may compete for what an entry allows. */
  private readonly doubtful: readonly Draft[];
  /** Under an earlier normalisation, the statements by the identities that they had, which several may share. */
  private readonly variants: ReadonlyMap<string, Statement[]>;
  /** The cells, headings and lines of code in the drafts, by identity. */
  private readonly standIns: ReadonlyMap<string, string[]>;
  private readonly refused: ReadonlySet<Draft>;

  constructor(
    private readonly baseline: Baseline,
    drafts: readonly Draft[],
    private readonly corpus: Corpus,
    private readonly presenter: Presenter,
  ) {
    this.memo = memos.get(baseline) ?? { records: new Map(), keys: new Map() };
    memos.set(baseline, this.memo);
    const isAsRecorded = (one: Statement): boolean => this.recordOf(one).copies === corpus.statements.copiesOf(one);
    this.lasting = drafts.filter(({ kind }) => RULES[kind].canBeBaselined);
    this.standIns = groupBy(this.lasting.flatMap(standInsOf), baseline.identityOf);
    // The first baselines recorded sentences alone, so they cannot tell a new cell from an old one.
    const hasStandIns = (draft: Draft): boolean => baseline.identityOf === identityOf && standInsOf(draft).length > 0;
    this.doubtful = this.lasting
      .filter((draft) => draft.generated ?? (hasStandIns(draft) || !this.statementsOf(draft).every(isAsRecorded)))
      .sort((a, b) => compareText(a.id, b.id));
    const statements = new Set(
      (baseline.identityOf === identityOf ? [] : this.lasting).flatMap((draft) => this.statementsOf(draft)),
    );
    this.variants = groupBy(statements, (statement) => this.recordOf(statement).identity);
    const findings = this.doubtful.map((draft) => presenter.findingOf(draft));
    const accepted = acceptedBy(baseline, findings, (identity) => this.copiesOf(identity));
    this.refused = new Set(this.doubtful.filter((_, at) => !accepted.has(findings[at]!)));
  }

  accepts(draft: Draft): boolean {
    return RULES[draft.kind].canBeBaselined && !this.refused.has(draft);
  }

  /** A formula of the site may gain a copy. A sentence that was reported, or is mostly new, does not become one that way. */
  hasSpread(draft: Draft): boolean {
    if (draft.quietReason !== "boilerplate" || !this.refused.has(draft)) return false;
    const statements = this.statementsOf(draft);
    const records = statements.map((statement) => this.recordOf(statement));
    const copies = sumOf(statements, (statement) => this.corpus.statements.copiesOf(statement));
    return (
      records.some(({ identity }) => this.baseline.repeated.has(identity)) ||
      2 * sumOf(records, (record) => record.copies) <= copies
    );
  }

  /** The entries that are no longer needed, if the drafts are those of all that the baseline covers. */
  unused(): BaselineEntry[] {
    const statements = new Set(this.lasting.flatMap((draft) => this.statementsOf(draft)));
    const inFindings = new Set([...statements].map((statement) => this.recordOf(statement).identity));
    const findings = this.doubtful.map((draft) => this.presenter.findingOf(draft));
    const isInFinding = (identity: string): boolean => inFindings.has(identity) || this.standIns.has(identity);
    return unusedEntries(this.baseline, findings, (identity) => this.copiesOf(identity), isInFinding);
  }

  private recordOf(statement: Statement): Recorded {
    const { baseline, memo, corpus } = this;
    const hash = corpus.statements.hashOf(statement);
    if (!memo.records.has(hash)) {
      const identity = baseline.identityOf(corpus.statements.textFor(statement));
      memo.records.set(hash, { identity, copies: recordedCopies(baseline, identity) });
    }
    return memo.records.get(hash)!;
  }

  private statementsOf({ occurrences }: Draft): Statement[] {
    const statements = new Set<Statement>();
    for (const { page, index, length } of occurrences)
      for (let at = index; at < index + length; at++) statements.add(this.corpus.pages.byId[page]!.statementAt(at));
    return [...statements];
  }

  private copiesOf(identity: string): number {
    const [{ statements }, { keys }] = [this.corpus, this.memo];
    if (!keys.has(identity)) keys.set(identity, keyOf(identity));
    const own = new Set([statements.find(keys.get(identity)!), ...(this.variants.get(identity) ?? [])]);
    return sumOf([...own], (statement) => statements.copiesOf(statement)) + (this.standIns.get(identity)?.length ?? 0);
  }
}
