import lexicon from "./lexicon.json";
import { stemOf, type Token } from "./words";

let known: Record<keyof typeof lexicon, Set<string>> | undefined;

/** False for "nginx", and for "Linux" and "Windows" even where they start a sentence. `npm run lexicon` learns it. */
export function isCommonWord({ key, text }: Token): boolean {
  known ??= { stems: new Set(lexicon.stems.join(" ").split(" ")), names: new Set(lexicon.names.join(" ").split(" ")) };
  return known.stems.has(stemOf(key)) && (key === text || !known.names.has(key));
}
