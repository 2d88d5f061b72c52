import { HIDDEN_UNITS, LABELS, type Opinion, type Side, type SidePair } from "../model/types";
import { packVerdict, unpackVerdict } from "../model/verdict";
import { KeyedTable, keyOf, NONE, type Key, type StoredTable } from "./table";

const SCORES = LABELS.length + 3;
const SHAPE = {
  scores: [Float64Array, SCORES],
  hidden: [Uint8Array, HIDDEN_UNITS],
  lastUse: [Float64Array, 1],
} as const;

export interface Question {
  readonly key: Key;
  readonly sides: SidePair;
  readonly minChance: number | undefined;
}

/** The verdicts on the pairs that a rule asked about, by a hash of what the model read. Their order makes no difference. */
export class Verdicts {
  /** What has been asked and waits for `set`. */
  readonly questions = new Map<number, Question>();
  private readonly table: KeyedTable<typeof SHAPE>;

  /** `canJudge` is false for a text that the judge cannot read. */
  constructor(
    private readonly canJudge: (text: string) => boolean,
    stored?: StoredTable,
  ) {
    this.table = new KeyedTable(SHAPE, stored);
  }

  /** Notes the question if it is new. Gives `undefined` where the judge cannot read a text. */
  ask(a: Side, b: Side, minChance?: number): Opinion | undefined | "pending" {
    const inputs = [a, b].map(({ text, heading, before }) => [text, heading, before].join("\n"));
    const key = keyOf([...inputs.sort(), minChance].join("\0"));
    const row = this.table.find(key);
    if (row === NONE) {
      if (!this.questions.has(key[0]) && ![a.text, b.text].every(this.canJudge)) return undefined;
      this.questions.set(key[0], { key, sides: [a, b], minChance });
      return "pending";
    }
    const { scores, hidden, lastUse } = this.table.columns;
    lastUse[row] = Date.now();
    const values = [...scores.subarray(SCORES * row, SCORES * (row + 1))];
    const units = Array.from(hidden.subarray(HIDDEN_UNITS * row, HIDDEN_UNITS * (row + 1)));
    return { ...unpackVerdict(values), worth: values.at(-2)!, changes: values.at(-1)!, hidden: units };
  }

  set({ key }: Question, verdict: Opinion): void {
    const row = this.table.insert(key);
    this.table.columns.scores.set([...packVerdict(verdict), verdict.worth, verdict.changes ?? 1], SCORES * row);
    this.table.columns.hidden.set(verdict.hidden ?? [], HIDDEN_UNITS * row);
    this.questions.delete(key[0]);
  }

  /** Once there are twice as many, keeps the `count` that were used last. A rule asks again for one that it misses. */
  trim(count: number): void {
    if (this.table.count <= 2 * count) return;
    const { lastUse } = this.table.columns;
    const newestFirst = this.table.rows().sort((a, b) => lastUse[b]! - lastUse[a]!);
    for (const row of newestFirst.slice(count)) this.table.remove(row);
  }

  store(): StoredTable {
    return this.table.store();
  }
}
