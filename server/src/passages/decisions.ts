import { keyOf, type Key } from "../index/table";
import type { Label } from "../model/types";
import { formerIdentityOf, identityOf } from "../prose";
import { append } from "../collections";

export type GivenLabel = Label | "not-same";

interface LabelledRow {
  readonly a: string;
  readonly b: string;
  readonly same: boolean;
  readonly label?: GivenLabel;
}

/** What was stored under a sentence's former identity still applies to it. */
class ByIdentity<Value> extends Map<string, Value> {
  override get(identity: string): Value | undefined {
    return super.get(identity) ?? super.get(formerIdentityOf(identity));
  }
}

function setBothWays<Value>(pairs: Map<string, Map<string, Value>>, a: string, b: string, value: Value): void {
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    pairs.set(one, (pairs.has(one) ? pairs.get(one)! : new ByIdentity<Value>()).set(other, value));
  }
}

/** What writers have said of pairs of sentences, which overrides the model. */
export class Labels {
  /** The pairs of different identities that are labelled the same. */
  readonly keysOfMatches: readonly (readonly [Key, Key])[];
  private readonly byIdentity = new ByIdentity<Map<string, boolean>>();
  private readonly given = new ByIdentity<Map<string, GivenLabel>>();

  /** The last row for a pair wins. */
  constructor(rows: Iterable<LabelledRow> = []) {
    for (const { a, b, same, label = same ? "same" : "not-same" } of rows) {
      const [one, other] = [identityOf(a), identityOf(b)];
      setBothWays(this.byIdentity, one, other, same);
      setBothWays(this.given, one, other, label);
    }
    this.keysOfMatches = this.rows().flatMap(({ a, b, same }) =>
      same && a < b ? [[keyOf(a), keyOf(b)] as const] : [],
    );
  }

  get isEmpty(): boolean {
    return this.byIdentity.size === 0;
  }

  /** Each pair comes both ways round. */
  rows(): { a: string; b: string; same: boolean }[] {
    return [...this.byIdentity].flatMap(([a, others]) => [...others].map(([b, same]) => ({ a, b, same })));
  }

  /** For each identity that this one was labelled with, whether the two are the same. */
  of(identity: string): ReadonlyMap<string, boolean> | undefined {
    return this.byIdentity.get(identity);
  }

  /** The label as it was written, for two identities. */
  givenTo(one: string, other: string): GivenLabel | undefined {
    return this.given.get(one)?.get(other);
  }
}

export interface KeptEntries {
  /** The sentences of each repetition. */
  readonly repetitions: readonly (readonly string[])[];
  /** Pairs of page names. A page may be paired with itself. */
  readonly files: readonly (readonly string[])[];
}

/** The repetition that writers have chosen to keep. */
export class Kept {
  private readonly repetitionsWith = new Map<string, Set<string>[]>();
  private readonly filePairs = new Set<string>();

  constructor(readonly entries: KeptEntries = { repetitions: [], files: [] }) {
    const { repetitions, files } = entries;
    for (const sentences of repetitions) {
      const identities = new Set(sentences.map((sentence) => identityOf(sentence)));
      for (const identity of identities) append(this.repetitionsWith, identity, identities);
    }
    for (const [a, b] of files) this.filePairs.add(`${a}\n${b}`).add(`${b}\n${a}`);
  }

  get hasRepetitions(): boolean {
    return this.repetitionsWith.size > 0;
  }

  /** Part of a kept passage is kept too, so an edit in its middle does not bring both halves back. */
  hasSentences(identities: readonly string[]): boolean {
    const areKept = (own: readonly string[]): boolean =>
      (this.repetitionsWith.get(own[0]!) ?? []).some((repetition) => own.every((identity) => repetition.has(identity)));
    return areKept(identities) || (this.hasRepetitions && areKept(identities.map(formerIdentityOf)));
  }

  /** `names` are distinct. */
  hasPages(names: readonly string[]): boolean {
    if (names.length === 1) return this.filePairs.has(`${names[0]}\n${names[0]}`);
    return names.every((a) => names.every((b) => a === b || this.filePairs.has(`${a}\n${b}`)));
  }
}
