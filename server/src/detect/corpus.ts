import { countWords, identityOf } from "../prose";
import type { Prose } from "../prose/types";
import type { Steps } from "../collections";
import { contentHash } from "../content";
import type { Wording } from "./guard";
import { numbersOf } from "./numbers";
import type { Place } from "./places";
import type { Position } from "../rules/finding";

/** All the verbatim copies of one sentence. */
export interface Statement {
  /** A small number that no other statement in the corpus has. */
  readonly id: number;
  readonly identity: string;
  /** The one spelling that all copies have, or how many have each. */
  spellings: string | Map<string, number>;
  /** How many copies there are. At 0 the statement has left the corpus. */
  count: number;
  /** The spelling that the model reads: the first in code unit order, whichever was met first. */
  text: string;
  repeated: boolean;
  // These follow from `text`.
  hash: string;
  words: number;
  numbers: string;
  /** Worked out by the first who needs it. */
  wording: Wording | undefined;
}

export interface Text extends Prose {
  readonly file: string;
  readonly source: string;
  positionAt(offset: number): Position;
}

export interface Page {
  /** Relative to the root, with forward slashes. */
  readonly name: string;
  readonly text: Text;
  /** One for each sentence, or none where the sentence is ignored. */
  readonly statements: readonly (Statement | undefined)[];
}

export function spellingsOf({ spellings }: Statement): string[] {
  return typeof spellings === "string" ? [spellings] : [...spellings.keys()];
}

/** The pages, and the distinct sentences in them. A sentence's text must not be a slice of its source, which it may outlive. */
export class Corpus {
  readonly pages = new Map<string, Page>();
  /** Goes up whenever a page comes, goes or changes. */
  revision = 0;
  private readonly statements = new Map<string, Statement>();
  /** By file, the id of each sentence's statement, or 0. These are far quicker to search than the statements. */
  private readonly ids = new Map<string, number[]>();
  private readonly freeIds: number[] = [];
  private nextId = 1;
  private readonly touched = new Set<Statement>();

  constructor(private readonly isIgnored: (sentence: string) => boolean) {}

  find(identity: string): Statement | undefined {
    return this.statements.get(identity);
  }

  /** Each page's places come together, in order. */
  placesOf(statements: ReadonlySet<Statement>): Place[] {
    const places: Place[] = [];
    if (statements.size === 0) return places;
    const isWanted = new Uint8Array(this.nextId);
    for (const { id, count } of statements) if (count > 0) isWanted[id] = 1;
    this.ids.forEach((ids, file) => {
      for (let index = 0; index < ids.length; index++)
        if (isWanted[ids[index]!]) places.push({ page: this.pages.get(file)!, index });
    });
    return places;
  }

  *set(name: string, text: Text): Steps {
    const known = new Map<string, Statement | undefined>();
    const old = this.pages.get(text.file);
    old?.text.sentences.forEach((sentence, index) => known.set(sentence.text, old.statements[index]));

    const statements: (Statement | undefined)[] = [];
    for (const sentence of text.sentences) {
      const spelling = sentence.text;
      const statement = known.has(spelling) ? known.get(spelling) : this.statementOf(spelling);
      if (statement) this.count(statement, spelling, 1);
      // An equal string, which all the copies then share.
      if (statement?.spellings === spelling) (sentence as { text: string }).text = statement.spellings;
      statements.push(statement);
      yield;
    }
    this.delete(text.file);
    // A copy drops the spare room of an array that has grown.
    this.pages.set(text.file, { name, text, statements: statements.slice() });
    this.ids.set(
      text.file,
      statements.map((statement) => statement?.id ?? 0),
    );
  }

  delete(file: string): void {
    const page = this.pages.get(file);
    page?.statements.forEach((statement, index) => {
      if (statement) this.count(statement, page.text.sentences[index]!.text, -1);
    });
    this.pages.delete(file);
    this.ids.delete(file);
    this.revision++;
  }

  /** Ends a round of changes. Returns the statements that came, went, changed spelling, or became or ceased to be repeated. */
  *settle(): Steps<Statement[]> {
    const changed: Statement[] = [];
    for (const statement of this.touched) {
      if (statement.count === 0) {
        this.statements.delete(statement.identity);
        this.freeIds.push(statement.id);
        changed.push(statement);
        continue;
      }
      const text = spellingsOf(statement).reduce((first, other) => (other < first ? other : first));
      const repeated = statement.count > 1;
      if (text === statement.text && repeated === statement.repeated) continue;
      if (text !== statement.text) {
        statement.text = text;
        statement.hash = contentHash(text);
        statement.words = countWords(text);
        statement.numbers = numbersOf(text);
        statement.wording = undefined;
      }
      statement.repeated = repeated;
      changed.push(statement);
      yield;
    }
    this.touched.clear();
    return changed;
  }

  private statementOf(spelling: string): Statement | undefined {
    if (this.isIgnored(spelling)) return undefined;
    const identity = identityOf(spelling);
    let statement = this.statements.get(identity);
    if (!statement) {
      statement = {
        id: this.freeIds.pop() ?? this.nextId++,
        identity,
        spellings: spelling,
        count: 0,
        text: "",
        repeated: false,
        hash: "",
        words: 0,
        numbers: "",
        wording: undefined,
      };
      this.statements.set(identity, statement);
    }
    return statement;
  }

  private count(statement: Statement, spelling: string, change: 1 | -1): void {
    if (statement.count === 0) statement.spellings = spelling;
    if (statement.spellings !== spelling) {
      const { spellings, count } = statement;
      const counts = typeof spellings === "string" ? new Map([[spellings, count]]) : spellings;
      const copies = (counts.get(spelling) ?? 0) + change;
      if (copies > 0) counts.set(spelling, copies);
      else counts.delete(spelling);
      statement.spellings = counts;
    }
    statement.count += change;
    this.touched.add(statement);
  }
}
