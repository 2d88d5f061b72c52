// Which sentence of one place answers to which of another.
import { identityOf, type Sentence } from "../prose";
import type { Finding, Occurrence } from "../rules/finding";

/** The twin's sentence that answers to one of ours. */
export function counterpart(sentence: Sentence, here: Occurrence, twin: Occurrence): Sentence {
  const index = here.sentences.indexOf(sentence);
  if (here.sentences.length === twin.sentences.length) return twin.sentences[index]!;
  return twin.sentences.find(({ text }) => text === sentence.text) ?? twin.sentences[index] ?? twin.sentences.at(-1)!;
}

/** The pairs of sentences for which a place is in its finding, less the verbatim ones. A label is about these. */
export function rewordedPairs({ occurrences }: Finding, here: Occurrence): { a: string; b: string }[] {
  // A copy is in its group for matching the original, and the original for matching each copy.
  const twins = occurrences.filter((twin) => twin !== here);
  const all = (here.role === "original" ? twins : twins.slice(0, 1)).flatMap((twin) =>
    here.sentences.map((sentence) => ({ a: sentence.text, b: counterpart(sentence, here, twin).text })),
  );
  const reworded = all.filter(({ a, b }) => identityOf(a) !== identityOf(b));
  return [...new Map(reworded.map((pair) => [JSON.stringify(pair), pair])).values()];
}
