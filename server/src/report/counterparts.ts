// Which sentence of one place answers to which of another, in a finding whose places have no spots.
import { identityOf, type Sentence } from "../prose";
import type { Finding, Occurrence } from "../rules/finding";

/** Whether one says in two sentences what the other says in one. */
export function isSplit(here: Occurrence, twin: Occurrence): boolean {
  return here.sentences.length !== twin.sentences.length;
}

export function asOneSentence({ sentences }: Occurrence): Sentence {
  return { ...sentences[0]!, end: sentences.at(-1)!.end, text: sentences.map(({ text }) => text).join(" ") };
}

/** What of the twin answers to one of our sentences. */
export function counterpart(sentence: Sentence, here: Occurrence, twin: Occurrence): Sentence {
  return isSplit(here, twin) ? asOneSentence(twin) : twin.sentences[here.sentences.indexOf(sentence)]!;
}

interface Pair {
  readonly a: string;
  readonly b: string;
}

function pairsBetween(here: Occurrence, twin: Occurrence, isSame: boolean): Pair[] {
  if (!isSplit(here, twin)) return here.sentences.map(({ text }, at) => ({ a: text, b: twin.sentences[at]!.text }));
  // A half is never the same as the whole, but it is through a half that the two were found.
  const halves = here.sentences.flatMap((a) => twin.sentences.map((b) => ({ a: a.text, b: b.text })));
  return [{ a: asOneSentence(here).text, b: asOneSentence(twin).text }, ...(isSame ? [] : halves)];
}

/** The pairs that a label on a place is about, less the verbatim ones. `isSame` is whether the label is `same`. */
export function rewordedPairs({ occurrences }: Finding, here: Occurrence, isSame: boolean): Pair[] {
  // A copy is in its group for matching the original, and the original for matching each copy.
  const twins = occurrences.filter((twin) => twin !== here);
  const all = (here.role === "original" ? twins : twins.slice(0, 1)).flatMap((twin) =>
    pairsBetween(here, twin, isSame),
  );
  const reworded = all.filter(({ a, b }) => identityOf(a) !== identityOf(b));
  return [...new Map(reworded.map((pair) => [JSON.stringify(pair), pair])).values()];
}
