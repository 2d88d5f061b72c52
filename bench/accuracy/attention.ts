// Whether the shading means something: the words with most attention should matter more than others as rare.
import { readLabelled, readTrainingSentences } from "../../models/recipe/data";
import type { ExplainedWord, Model } from "../../server/src/model/types";
import type { Split } from "./sets";
import { markdownTable, mean, withInterval } from "../statistics";

const REMOVED_WORDS = 2;
/** A word and its stand-in differ in frequency by this factor at most. */
const LIKE_FREQUENCY = 3;
const PLAIN_WORDS = /\b[a-z]+\b/g;

function countWords(): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of [...readTrainingSentences().values()].flat()) {
    for (const word of text.toLowerCase().match(PLAIN_WORDS) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** The most attended words, and for each another of the sentence that is as frequent, if there are such. */
function chooseWords(words: readonly ExplainedWord[], counts: Map<string, number>): ExplainedWord[][] | undefined {
  const logCount = ({ text }: ExplainedWord): number => Math.log(1 + (counts.get(text.toLowerCase()) ?? 0));
  const others = words.filter(({ text }) => /\w/.test(text)).sort((a, b) => b.attention - a.attention);
  const attended = others.splice(0, REMOVED_WORDS);
  const standIns = attended.flatMap((word) => {
    const gap = (other: ExplainedWord): number => Math.abs(logCount(other) - logCount(word));
    const nearest = others.sort((a, b) => gap(a) - gap(b)).shift();
    return nearest && gap(nearest) <= Math.log(LIKE_FREQUENCY) ? [nearest] : [];
  });
  return standIns.length === REMOVED_WORDS ? [attended, standIns] : undefined;
}

function without(text: string, words: readonly ExplainedWord[]): string {
  return words
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}

export function reportOnAttention(model: Model, split: Split): string {
  const counts = countWords();
  const changes = [...readLabelled(`found-${split}`), ...readLabelled(`written-${split}`)]
    .filter(({ label }) => label === "same")
    .flatMap(({ a, b }) => [[a, b] as const, [b, a] as const])
    .flatMap(([a, b]) => {
      const { probabilities, a: words } = model.explain(a, b);
      const chosen = chooseWords(words, counts);
      if (!chosen) return [];
      const [attended, others] = model
        .judge(chosen.map((removed) => [without(a, removed), b]))
        .map((verdict) => Math.abs(probabilities.same - verdict.probabilities.same));
      return [{ attended: attended!, others: others! }];
    });
  const figures = [
    changes.map(({ attended }) => attended),
    changes.map(({ others }) => others),
    changes.map(({ attended, others }) => attended - others),
  ];
  return markdownTable(
    ["Sentences", "Most attended words", "Others of like frequency", "Difference"],
    [[String(changes.length), ...figures.map((values) => withInterval(values, mean))]],
  );
}
