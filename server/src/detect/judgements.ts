import type { TextPair, Verdict } from "../model/types";
import { packVerdict, unpackVerdict } from "../model/verdict";
import { visitAll, type Steps } from "../collections";
import type { Statement } from "./corpus";

type Phrase = Pick<Statement, "text" | "hash">;

/** There is about one for each sentence, so its verdict is kept as bare numbers, in less than half the room. */
export class Judgement {
  private values: number[] | undefined = undefined;

  /** `key` is the hashes of the two texts, the lower first. */
  constructor(readonly key: string) {}

  get verdict(): Verdict | undefined {
    return this.values && unpackVerdict(this.values);
  }

  set verdict(verdict: Verdict) {
    this.values = packVerdict(verdict);
  }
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
      this.known.set(key, (judgement = new Judgement(key)));
      const verdict = this.remembered.get(key);
      if (verdict) judgement.verdict = verdict;
      else this.open.set(judgement, [a.text, b.text]);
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

  /** Forgets the judgements that are not in `pairs` or `others`, once there are many. */
  *sweep(pairs: readonly { readonly judgement: Judgement }[], others: readonly Judgement[]): Steps {
    if (this.known.size <= pairs.length + others.length + SPARE_JUDGEMENTS) return;
    this.known = new Map(others.map((judgement) => [judgement.key, judgement]));
    yield* visitAll(pairs, ({ judgement }) => this.known.set(judgement.key, judgement));
    for (const judgement of this.open.keys()) if (!this.known.has(judgement.key)) this.open.delete(judgement);
  }

  *verdicts(): Steps<Map<string, Verdict>> {
    const verdicts = new Map(this.remembered);
    yield* visitAll(this.known.values(), ({ key, verdict }) => verdict && verdicts.set(key, verdict));
    return verdicts;
  }
}
