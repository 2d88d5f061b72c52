import { countWords, formerIdentityOf, identityOf } from "../prose";
import type { Spellings } from "./page";
import { bytesOf, Columns, KeyedTable, keyOf, Lists, NONE, type Key, type StoredTable } from "./table";

/** All the verbatim copies of one sentence, as a row's number. */
export type Statement = number;

const SPELLINGS = {
  start: [Int32Array, 1],
  bytes: [Int32Array, 1],
  words: [Int32Array, 1],
  copies: [Int32Array, 1],
} as const;
const STATEMENTS = {
  spelling: [Int32Array, 1],
  copies: [Int32Array, 1],
  isIgnored: [Uint8Array, 1],
  formerKey: [Float64Array, 1],
} as const;
const TEXT = { utf8: [Uint8Array, 1] } as const;

export interface StoredStatements extends Record<"spellings" | "statements" | "text", StoredTable> {
  readonly lists: ReturnType<Lists["store"]>;
}

/** The distinct sentences of the docs. A statement has a spelling for each `Sentence.text` among its copies. */
export class Statements implements Spellings {
  /** Those whose copies have changed, and that wait for `settle`. */
  readonly unsettled = new Set<Statement>();
  private readonly spellings: KeyedTable<typeof SPELLINGS>;
  private readonly statements: KeyedTable<typeof STATEMENTS>;
  private readonly lists: Lists;
  private text: Columns<typeof TEXT>;
  private unusedBytes = 0;
  private byFormerKey: Map<number, Statement> | undefined;

  constructor(stored?: StoredStatements) {
    this.spellings = new KeyedTable(SPELLINGS, stored?.spellings);
    this.statements = new KeyedTable(STATEMENTS, stored?.statements);
    this.lists = new Lists(stored?.lists);
    this.text = new Columns(TEXT, stored?.text);
  }

  /** One past the highest statement. */
  get size(): number {
    return this.statements.size;
  }

  all(): Statement[] {
    return this.statements.rows();
  }

  /** Takes the `keyOf` an identity. */
  find(key: Key): Statement {
    const statement = this.statements.find(key);
    return this.copiesOf(statement) > 0 ? statement : NONE;
  }

  /** The same for an identity from a stored file, which may be a statement's `formerIdentityOf`. */
  findStored(key: Key): Statement {
    const { formerKey } = this.statements.columns;
    const found = this.find(key);
    if (found !== NONE) return found;
    this.byFormerKey ??= new Map(
      this.all()
        .filter((one) => formerKey[one] !== 0)
        .sort((a, b) => this.hashOf(a) - this.hashOf(b))
        .map((one) => [formerKey[one]!, one]),
    );
    const former = this.byFormerKey.get(key[0]) ?? NONE;
    return formerKey[former] === key[0] && this.copiesOf(former) > 0 ? former : NONE;
  }

  withIdentity(identity: string): Statement {
    return this.find(keyOf(identity));
  }

  /** 0 for one that has gone, or is ignored. */
  copiesOf(statement: Statement): number {
    const { copies, isIgnored } = this.statements.columns;
    return isIgnored[statement] ? 0 : copies[statement]!;
  }

  /** The copies of each identity, ignored or not, as they are now. Later changes leave the result as it is. */
  census(): (identity: string) => number {
    const { key, copies } = this.statements.columns;
    const byKey = new Map(this.all().map((one) => [key[2 * one]!, copies[one]!]));
    return (identity) => byKey.get(keyOf(identity)[0]) ?? 0;
  }

  /** The spelling that the model reads: the first in code unit order, whichever was met first. */
  spellingOf(statement: Statement): number {
    return this.statements.columns.spelling[statement]!;
  }

  textFor(statement: Statement): string {
    return this.textOf(this.spellingOf(statement));
  }

  wordsIn(statement: Statement): number {
    return this.spellings.columns.words[this.spellingOf(statement)]!;
  }

  /** Comes from the text alone, so it breaks ties alike in every run. */
  hashOf(statement: Statement): number {
    return this.spellings.columns.key[2 * this.spellingOf(statement)]!;
  }

  textOf(spelling: number): string {
    const { start, bytes } = this.spellings.columns;
    return bytesOf(this.text.columns.utf8).toString("utf8", start[spelling], start[spelling]! + bytes[spelling]!);
  }

  wordsOf(spelling: number): number {
    return this.spellings.columns.words[spelling]!;
  }

  statementOf(spelling: number): Statement {
    const statement = this.lists.ownerOf(spelling);
    return this.statements.columns.isIgnored[statement] ? NONE : statement;
  }

  /** The text's spelling, which `settle` removes again unless it has been counted. */
  add(text: string): number {
    const key = keyOf(text);
    let spelling = this.spellings.find(key);
    if (spelling !== NONE) return spelling;
    spelling = this.spellings.insert(key);
    const [start, bytes] = [this.text.size, Buffer.byteLength(text)];
    this.text.cover(start + bytes - 1);
    bytesOf(this.text.columns.utf8).write(text, start);
    const { columns } = this.spellings;
    [columns.start[spelling], columns.bytes[spelling], columns.words[spelling]] = [start, bytes, countWords(text)];

    const identity = identityOf(text);
    const [own, former] = [keyOf(identity), formerIdentityOf(identity)];
    const statement = this.statements.find(own) || this.statements.insert(own);
    this.statements.columns.formerKey[statement] = former === identity ? 0 : keyOf(former)[0];
    if (former !== identity) this.byFormerKey = undefined;
    this.lists.add(statement, spelling);
    this.unsettled.add(statement);
    return spelling;
  }

  count(spelling: number, change: 1 | 0 | -1): void {
    this.spellings.columns.copies[spelling]! += change;
    this.unsettled.add(this.lists.ownerOf(spelling));
  }

  /** Brings a statement up to date with its spellings. Returns whether its text has changed, or it has gone. */
  settle(statement: Statement, isIgnored: (text: string) => boolean): boolean {
    const { copies: copiesOf, bytes } = this.spellings.columns;
    let [first, copies] = [NONE, 0];
    for (const spelling of this.lists.itemsOf(statement)) {
      copies += copiesOf[spelling]!;
      if (copiesOf[spelling] === 0) {
        this.unusedBytes += bytes[spelling]!;
        this.lists.remove(spelling);
        this.spellings.remove(spelling);
      } else if (first === NONE || this.textOf(spelling) < this.textOf(first)) first = spelling;
    }
    const { columns } = this.statements;
    const hasChanged = first !== columns.spelling[statement];
    [columns.spelling[statement], columns.copies[statement]] = [first, copies];
    if (first === NONE) this.statements.remove(statement);
    else columns.isIgnored[statement] = Number(isIgnored(this.textOf(first)));
    this.unsettled.delete(statement);
    if (2 * this.unusedBytes > this.text.size) this.compact();
    return hasChanged;
  }

  /** Holds no text that has left the docs. */
  store(): StoredStatements {
    if (this.unusedBytes > 0) this.compact();
    const { spellings, statements, lists, text } = this;
    return { spellings: spellings.store(), statements: statements.store(), lists: lists.store(), text: text.store() };
  }

  private compact(): void {
    const [old, { start, bytes }] = [this.text, this.spellings.columns];
    this.text = new Columns(TEXT);
    this.text.cover(old.size - this.unusedBytes - 1);
    let end = 1;
    for (const spelling of this.spellings.rows()) {
      this.text.columns.utf8.set(old.columns.utf8.subarray(start[spelling], start[spelling]! + bytes[spelling]!), end);
      start[spelling] = end;
      end += bytes[spelling]!;
    }
    this.unusedBytes = 0;
  }
}
