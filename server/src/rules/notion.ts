// A team's own notion of a duplicate: an output layer for the judge, and one for the ranker, which `tuning/` learns.
import { logOdds, sigmoid } from "../model/matrix";
import {
  HIDDEN_GROUP,
  LABELS,
  type Lean,
  type Notion,
  type Opinion,
  type TextPair,
  type Verdict,
} from "../model/types";
import { unpackVerdict } from "../model/verdict";
import { differenceOf } from "../text";
import { FEATURE_NAMES } from "./features";

/** What the networks say of two texts. */
export interface Judged {
  readonly texts: TextPair;
  readonly opinion: Opinion;
}

/** Each name is a group, a colon and a member. Tuned models store their weights under these names. */
export type Inputs = Map<string, number>;

/** A probability as it stands, and what may move it. */
export interface Prospect {
  readonly probability: number;
  readonly inputs: Inputs;
}

export function clashKindsOf(texts: TextPair): string[] {
  const { clashes, changes } = differenceOf(...texts);
  return clashes ? [...new Set(changes.flatMap(({ kind }) => (kind === "term" ? [] : kind)))] : [];
}

/** Whether the two disagree in a way that the team has not waived. */
export function clashFor(notion: Notion | undefined, texts: TextPair): boolean {
  if (!notion?.waived.length) return differenceOf(...texts).clashes;
  return clashKindsOf(texts).some((kind) => !notion.waived.includes(kind));
}

function addVerdict(inputs: Inputs, { probabilities, stock }: Verdict): void {
  for (const [name, share] of Object.entries({ ...probabilities, match: matchOf({ probabilities }), stock })) {
    inputs.set(`verdict:${name}`, share).set(`verdict:${name}Odds`, logOdds(share));
  }
}

function matchOf({ probabilities }: Pick<Verdict, "probabilities">): number {
  return probabilities.same + probabilities.overlap;
}

function addWords(inputs: Inputs, texts: TextPair): void {
  const lists = texts.map((text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [""]);
  const addShares = (name: string, partsOf: (words: string[]) => string[]): string[][] => {
    const [a, b] = lists.map((words) => new Set(partsOf(words))) as [Set<string>, Set<string>];
    const both = [...a].filter((part) => b.has(part));
    inputs.set(`text:${name}.lower`, both.length / Math.max(1, a.size, b.size));
    inputs.set(`text:${name}.higher`, both.length / Math.max(1, Math.min(a.size, b.size)));
    return [both, [...a, ...b].filter((part) => !a.has(part) || !b.has(part))];
  };
  const [shared, differing] = addShares("words", (words) => words);
  addShares("phrases", (words) => words.slice(1).map((word, at) => `${words[at]} ${word}`));
  addShares("stems", (words) => words.flatMap((word) => word.match(/^.{4}/u) ?? []));
  const lengths = lists.map(({ length }) => Math.log(length));
  inputs.set("text:length.lower", Math.min(...lengths)).set("text:length.higher", Math.max(...lengths));
  for (const [group, words] of Object.entries({ shared, differing })) {
    for (const word of words!) inputs.set(`${group}:${word}`, 1 / Math.sqrt(words!.length));
  }
}

function inputsFor({ texts, opinion }: Judged, probability: number): Inputs {
  // A pair that the judge rules out has no worth from the verifier.
  const worth = opinion.worth || (1 - opinion.stock) / 2;
  const inputs: Inputs = new Map([["bias:", 1]]);
  inputs.set("own:odds", logOdds(probability)).set("worth:share", worth).set("worth:odds", logOdds(worth));
  addVerdict(inputs, opinion);
  addWords(inputs, texts);
  return inputs;
}

/** The index has no hidden layer for a pair until the verifier has read it, so the gate's guess goes by the rest. */
export function sameProspect(judged: Judged): Prospect {
  const { probabilities, hidden } = judged.opinion;
  const inputs = inputsFor(judged, probabilities.same);
  hidden?.forEach((value, unit) => value > 0 && inputs.set(HIDDEN_GROUP + unit, value));
  return { probability: probabilities.same, inputs };
}

export function leaning(lean: Lean, inputs: Inputs): number {
  let sum = 0;
  for (const [name, value] of inputs) sum += (lean[name] ?? 0) * value;
  return sum;
}

function moved(lean: Lean, { probability, inputs }: Prospect): number {
  const shift = leaning(lean, inputs);
  return shift === 0 ? probability : sigmoid(logOdds(probability) + shift);
}

/** What `same` gains, the other labels lose alike. What it loses goes to `different`, so no conflict comes of it. */
export function tunedVerdict(notion: Notion | undefined, judged: Judged): Verdict {
  const { label, probabilities, stock } = judged.opinion;
  if (!notion) return { label, probabilities, stock };
  const same = moved(notion.verdict, sameProspect(judged));
  const lost = Math.max(0, probabilities.same - same);
  const rest = same > probabilities.same ? (1 - same) / (1 - probabilities.same) : 1;
  const shares = { ...probabilities, different: probabilities.different + lost };
  return unpackVerdict([...LABELS.map((one) => (one === "same" ? same : rest * shares[one])), stock]);
}

/**
 * `worth` is the ranker's, and `features` are those that it read. It goes by the verifier, so it falls as far as the team
 * doubts a match. Where the team sees a match that the verifier does not, the pair is worth telling unless it is stock.
 */
export function worthProspect(notion: Notion, judged: Judged, features: readonly number[], worth: number): Prospect {
  const [before, after] = [matchOf(judged.opinion), matchOf(tunedVerdict(notion, judged))];
  const gained = (after - before) * (1 - judged.opinion.stock);
  const probability = after < before ? (worth * after) / before : worth + (1 - worth) * gained;
  const inputs = inputsFor(judged, probability);
  features.forEach((value, at) => inputs.set(`place:${FEATURE_NAMES[at]}`, value));
  return { probability, inputs };
}

export function tunedWorth(
  notion: Notion | undefined,
  judged: Judged,
  features: readonly number[],
  worth: number,
): number {
  if (!notion) return worth;
  const isCopy = judged.texts[0] === judged.texts[1];
  if (isCopy) return moved(notion.copy, worthProspect({ ...notion, verdict: {} }, judged, features, worth));
  return moved(notion.worth, worthProspect(notion, judged, features, worth));
}
