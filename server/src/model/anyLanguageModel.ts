import { embedCharacters, explainCharacters, judgeCharacters } from "./characters";
import type { Explanation, Opinion, SidePair, TextPair, Verdict } from "./types";
import { VerifiedModel } from "./verifiedModel";

/** Answers for the foreign items one by one, and for the rest in one batch. */
function routed<Item, Result>(
  items: readonly Item[],
  ifForeign: (item: Item) => Result | undefined,
  rest: (items: Item[]) => Result[],
): Result[] {
  const results = items.map(ifForeign);
  const others = rest(items.filter((_, at) => !results[at])).reverse();
  return results.map((result) => result ?? others.pop()!);
}

/** Keeps other languages from the networks, which would take any two of their sentences for the same. */
export class AnyLanguageModel extends VerifiedModel {
  override embed(texts: readonly string[]): Int8Array {
    const [{ width }, areForeign] = [this, texts.map((text) => this.isForeign(text))];
    const english = super.embed(texts.filter((_, at) => !areForeign[at]));
    const vectors = new Int8Array(texts.length * width);
    let done = 0;
    texts.forEach((text, at) => {
      const vector = vectors.subarray(at * width, (at + 1) * width);
      if (areForeign[at]) embedCharacters(text, vector);
      else vector.set(english.subarray(done, (done += width)));
    });
    return vectors;
  }

  override judge(pairs: readonly TextPair[]): Verdict[] {
    return routed(
      pairs,
      ([a, b]) => this.byCharacters(a, b),
      (rest) => super.judge(rest),
    );
  }

  override verify(pairs: readonly SidePair[], minChance?: number): Opinion[] {
    return routed(
      pairs,
      ([a, b]) => this.byCharacters(a.text, b.text),
      (rest) => super.verify(rest, minChance),
    );
  }

  override explain(a: string, b: string): Explanation {
    return this.isForeign(a) || this.isForeign(b) ? explainCharacters(a, b) : super.explain(a, b);
  }

  private byCharacters(a: string, b: string): Opinion | undefined {
    return this.isForeign(a) || this.isForeign(b) ? { ...judgeCharacters(a, b), worth: 0 } : undefined;
  }
}
