// Writes server/src/text/lexicon.json: the words that docs write in lower case, by which a name is told from them.
// Usage: npm run lexicon
import { writeFileSync } from "node:fs";
import { stemOf } from "../../server/src/text/words";
import { readTrainingSentences } from "./data";

/** A word that fewer sources have is some product's own. */
const MIN_SOURCES = 5;
/** Inside a sentence, a name has a capital at least this often. */
const NAME_SHARE = 0.7;
const WORDS_PER_LINE = 14;

const counts = new Map<string, { lower: number; capital: number; sources: Set<string> }>();
for (const [source, sentences] of readTrainingSentences()) {
  for (const sentence of sentences) {
    for (const word of sentence.replace(/`[^`]*`/g, "").match(/(?<=[a-z,] )[A-Za-z][a-z]+(?=[ ,:]|\.$)/g) ?? []) {
      const key = word.toLowerCase();
      const count = counts.get(key) ?? counts.set(key, { lower: 0, capital: 0, sources: new Set() }).get(key)!;
      count[key === word ? "lower" : "capital"]++;
      count.sources.add(source);
    }
  }
}

const [sourcesByStem, names] = [new Map<string, Set<string>>(), [] as string[]];
for (const [word, { lower, capital, sources }] of counts) {
  const stem = stemOf(word);
  if (capital < NAME_SHARE * (lower + capital))
    sourcesByStem.set(stem, new Set([...(sourcesByStem.get(stem) ?? []), ...sources]));
  else if (sources.size >= 2 * MIN_SOURCES) names.push(word);
}
const stems = new Set([...sourcesByStem].flatMap(([stem, { size }]) => (size >= MIN_SOURCES ? stem : [])));

function inLines(words: Iterable<string>): string[] {
  const sorted = [...words].sort();
  return Array.from({ length: Math.ceil(sorted.length / WORDS_PER_LINE) }, (_, line) =>
    sorted.slice(line * WORDS_PER_LINE, (line + 1) * WORDS_PER_LINE).join(" "),
  );
}

const lexicon = { stems: inLines(stems), names: inLines(names.filter((name) => stems.has(stemOf(name)))) };
writeFileSync("server/src/text/lexicon.json", `${JSON.stringify(lexicon, undefined, 2)}\n`);
