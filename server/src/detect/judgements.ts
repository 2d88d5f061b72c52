import type { TextPair, Verdict } from "../model/types";
import { visitAll, type Steps } from "./collections";
import type { Statement } from "./corpus";

type Phrase = Pick<Statement, "text" | "hash">;

export interface Judgement {
  /** The hashes of the two texts, the lower first. */
  readonly key: string;
  verdict: Verdict | undefined;
}

/** Judgements that are out of use stay a while, because an undo or the next keystroke often wants them back. */
const SPARE_JUDGEMENTS = 2000;

/** What the judge has said, and what it has yet to be asked, by the exact texts. */
export class Judgements {
  readonly open = new Map<Judgement, TextPair>();
  private known = new Map<string, Judgement>();

  /** `remembered` holds verdicts from elsewhere, by key, and serves until `forgetRemembered`. */
  constructor(private remembered: ReadonlyMap<string, Verdict>) {}

  of(one: Phrase, other: Phrase): Judgement {
    const [a, b] = one.hash <= other.hash ? [one, other] : [other, one];
    const key = a.hash + b.hash;
    let judgement = this.known.get(key);
    if (!judgement) {
      judgement = { key, verdict: this.remembered.get(key) };
      this.known.set(key, judgement);
      if (!judgement.verdict) this.open.set(judgement, [a.text, b.text]);
    }
    return judgement;
  }

  record(judgement: Judgement, verdict: Verdict): void {
    judgement.verdict = verdict;
    this.open.delete(judgement);
  }

  forgetRemembered(): void {
    this.remembered = new Map();
  }

  /** Forgets the judgements that no pair uses, once there are many. */
  *sweep(pairs: readonly { readonly judgement: Judgement }[]): Steps {
    if (this.known.size <= pairs.length + SPARE_JUDGEMENTS) return;
    this.known = new Map();
    yield* visitAll(pairs, ({ judgement }) => this.known.set(judgement.key, judgement));
    for (const judgement of this.open.keys()) if (!this.known.has(judgement.key)) this.open.delete(judgement);
  }

  *verdicts(): Steps<Map<string, Verdict>> {
    const verdicts = new Map(this.remembered);
    yield* visitAll(this.known.values(), ({ key, verdict }) => verdict && verdicts.set(key, verdict));
    return verdicts;
  }
}
