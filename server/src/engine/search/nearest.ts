// The one sentence that comes closest to saying the same. It needs no index of words.
import type { Corpus } from "../../index/corpus";
import { textAt, type Place } from "../../index/places";
import { breathe } from "../../io/pace";
import { identityOf } from "../../prose";
import { GATE_CHANCE } from "../../rules/link";
import { rulingOn, type Grounds } from "../../rules/ruling";
import { chanceOf } from "../../rules/verdict";
import { numbersOf } from "../../text";
import type { Nearest, SearchOptions } from "../types";
import { leavingOut, sourceAt } from "./hits";

/** The sentence itself is usually one of them. */
const CANDIDATES = 5;
/** Below this the verdicts tell only that nothing matches, and the cosine says what is closest. */
const MIN_TELLING_CHANCE = 0.1;

export async function nearestTo(
  corpus: Corpus,
  grounds: Grounds,
  text: string,
  { except, signal }: Omit<SearchOptions, "limit">,
): Promise<Nearest | undefined> {
  const { model, nodes, pages, statements } = corpus;
  const [leftOutOf, numbers] = [leavingOut(except), numbersOf(text)];
  const near = corpus.isComparable(text) ? nodes.nearest(model.embed([text]), CANDIDATES) : [];
  const candidates = [{ members: [statements.withIdentity(identityOf(text))], cosine: 1 }, ...near].flatMap(
    ({ members, cosine }) => {
      const places = members.flatMap(
        (member): Place | [] => pages.placesOf(member).find(({ page, index }) => !leftOutOf(page).has(index)) ?? [],
      );
      const place = places.find((one) => numbersOf(textAt(one)) === numbers) ?? places[0];
      return place ? { place, other: textAt(place), cosine } : [];
    },
  );

  let [best, bestChance]: [Nearest | undefined, number] = [undefined, 0];
  for (const { place, other, cosine } of candidates) {
    await breathe(signal);
    const ruling = rulingOn(model, [text, other], { ...grounds, minChance: GATE_CHANCE });
    const chance = Math.max(MIN_TELLING_CHANCE, chanceOf("overlap", ruling.probabilities));
    if (chance > bestChance) [best, bestChance] = [{ ...sourceAt(place), cosine, ruling }, chance];
    if (ruling.label === "same") return { ...sourceAt(place), cosine, ruling };
  }
  return best;
}
