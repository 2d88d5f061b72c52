import { countWords, identityOf } from "../prose";
import type { Prose } from "../prose/types";
import type { Steps } from "./collections";
import { contentHash } from "./content";
import type { Wording } from "./guard";
import { numbersOf } from "./numbers";
import type { Position } from "./types";

/** All the verbatim copies of one sentence. */
export interface Statement {
  readonly identity: string;
  readonly spellings: { readonly text: string; count: number }[];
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

/** V8 keeps a whole string alive for the sake of a slice of it, and statements outlive the sources that they came from. */
function detached(text: string): string {
  return structuredClone(text);
}

/** The pages, and the distinct sentences in them. */
export class Corpus {
  readonly pages = new Map<string, Page>();
  /** Goes up whenever a page comes, goes or changes. */
  revision = 0;
  private readonly statements = new Map<string, Statement>();
  private readonly touched = new Set<Statement>();

  constructor(private readonly isIgnored: (sentence: string) => boolean) {}

  find(identity: string): Statement | undefined {
    return this.statements.get(identity);
  }

  *set(name: string, text: Text): Steps {
    const known = new Map<string, Statement | undefined>();
    const old = this.pages.get(text.file);
    old?.text.sentences.forEach((sentence, index) => known.set(sentence.text, old.statements[index]));

    const statements: (Statement | undefined)[] = [];
    for (const { text: spelling } of text.sentences) {
      const statement = known.has(spelling) ? known.get(spelling) : this.statementOf(spelling);
      if (statement) this.count(statement, spelling, 1);
      statements.push(statement);
      yield;
    }
    this.delete(text.file);
    this.pages.set(text.file, { name, text, statements });
  }

  delete(file: string): void {
    const page = this.pages.get(file);
    page?.statements.forEach((statement, index) => {
      if (statement) this.count(statement, page.text.sentences[index]!.text, -1);
    });
    this.pages.delete(file);
    this.revision++;
  }

  /** Ends a round of changes. Returns the statements that came, went, changed spelling, or became or ceased to be repeated. */
  *settle(): Steps<Statement[]> {
    const changed: Statement[] = [];
    for (const statement of this.touched) {
      if (statement.count === 0) {
        this.statements.delete(statement.identity);
        changed.push(statement);
        continue;
      }
      const { text } = statement.spellings.reduce((first, other) => (other.text < first.text ? other : first));
      const repeated = statement.count > 1;
      if (text === statement.text && repeated === statement.repeated) continue;
      if (text !== statement.text) {
        const derived = {
          hash: contentHash(text),
          words: countWords(text),
          numbers: numbersOf(text),
          wording: undefined,
        };
        Object.assign(statement, { text }, derived);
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
    const text = detached(spelling);
    const identity = identityOf(text);
    let statement = this.statements.get(identity);
    if (!statement) {
      const spellings = [{ text, count: 0 }];
      statement = {
        identity,
        spellings,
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

  private count(statement: Statement, text: string, change: 1 | -1): void {
    const { spellings } = statement;
    const index = spellings.findIndex((spelling) => spelling.text === text);
    if (index < 0) spellings.push({ text: detached(text), count: change });
    else if ((spellings[index]!.count += change) === 0) spellings.splice(index, 1);
    statement.count += change;
    this.touched.add(statement);
  }
}
