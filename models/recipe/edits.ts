// Small edits of real sentences. Near neighbours seldom differ in just one fact, so the labelled pairs do not teach it.
import type { Label } from "../../server/src/model/types";
import type { Random } from "../../server/src/train/random";
import { EQUIVALENTS, NUMBER_WORDS, OPENERS, OPPOSITES } from "./wordLists";

/** Returns undefined where the sentence has nothing to edit. `donor` is another sentence to take words from. */
type Edit = (text: string, random: Random, donor: string) => string | undefined;

const CODE = /`[^`]+`/g;
const NUMBER = new RegExp(String.raw`\b(?:\d+|${NUMBER_WORDS.join("|")})\b`, "g");
const NAME = /(?<=[a-z,] )[A-Z][A-Za-z]+\b/g;
const NOUN = /(?<=\b(?:the|a|your|each) )[a-z]{4,}(?=[.,:]| (?:is|are|of|to|in|for|that|and|with)\b)/g;

function replaceOne(
  text: string,
  pattern: RegExp,
  random: Random,
  replace: (found: string) => string | undefined,
): string | undefined {
  const match = random.pick([...text.matchAll(pattern)]) as RegExpExecArray | undefined;
  const replacement = match && replace(match[0]);
  if (!match || replacement === undefined || replacement === match[0]) return undefined;
  return text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
}

export function swapping(pairs: readonly (readonly [string, string])[]): Edit {
  const partners = new Map<string, string[]>();
  for (const [a, b] of pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const])) {
    // Most uses of these cannot take their partner's place.
    if (!["to", "if", "like", "set"].includes(a)) partners.set(a, [...(partners.get(a) ?? []), b]);
  }
  const pattern = new RegExp(String.raw`(?<![\w\x60.-])(?:${[...partners.keys()].join("|")})(?![\w\x60'-])`, "g");
  return (text, random) => replaceOne(text, pattern, random, (found) => random.pick(partners.get(found)!));
}

function borrowing(pattern: RegExp): Edit {
  return (text, random, donor) =>
    replaceOne(text, pattern, random, () => random.pick([...donor.matchAll(pattern)])?.[0]);
}

function lowerFirst(text: string): string {
  return text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
}

const changeNumber: Edit = (text, random) =>
  replaceOne(text, NUMBER, random, (found) =>
    /\d/.test(found) ? String(random.below(2 * Number(found) + 9)) : random.pick(NUMBER_WORDS),
  );

const negate: Edit = (text, random) => {
  if (/\b(?:not|never|cannot)\b|n't\b/.test(text)) {
    const affirmed = text.replace(/\bcan(?:not|'t)\b/, "can").replace(/\bwon't\b/, "will");
    const edited =
      affirmed !== text ? affirmed : text.replace(/\b[Dd]o(?: not|n't) | not\b(?! only)| never\b|n't\b/, "");
    return edited === text ? undefined : edited.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  }
  if (/^(?:Use|Run|Set|Add|Create|Call|Install|Restart|Include|Keep|Make|Put|Remove|Update|Pass|Edit) /.test(text)) {
    return `${random.pick(["Do not", "Don't", "Never"])} ${lowerFirst(text)}`;
  }
  return replaceOne(text, /\b(?:is|are|can|will|should|must|was)\b(?= )/g, random, (verb) =>
    verb === "can" ? random.pick(["cannot", "can't"]) : `${verb} ${random.pick(["not", "not", "never", "no longer"])}`,
  );
};

const swapRoles: Edit = (text) => {
  const edited = text.replace(
    /(`[^`]+`)([^`]*\b(?:to|from|than|of|into|before|after|instead)\b[^`]*)(`[^`]+`)/,
    "$3$2$1",
  );
  return edited === text ? undefined : edited;
};

const changeCodeSlightly: Edit = (text, random) =>
  replaceOne(
    text,
    CODE,
    random,
    (code) => `${code.slice(0, -1)}${random.pick(["All", "Async", "_id", "Ex", "2", "Sync", "-dev"])}\``,
  );

const oppose = swapping(OPPOSITES);

const FACT_EDITS: readonly (readonly [Edit, readonly Label[]])[] = [
  [changeNumber, ["conflict", "parallel"]],
  [changeNumber, ["conflict"]],
  [negate, ["conflict"]],
  [oppose, ["conflict", "parallel"]],
  [swapRoles, ["conflict", "parallel"]],
  [borrowing(CODE), ["parallel"]],
  [changeCodeSlightly, ["parallel", "conflict"]],
  [borrowing(NAME), ["parallel"]],
  [borrowing(NOUN), ["parallel", "different"]],
];

const HARMLESS_EDITS: readonly Edit[] = [
  swapping(EQUIVALENTS),
  swapping(EQUIVALENTS),
  swapping(EQUIVALENTS),
  (text, random) =>
    /^(?:The|This|You|If|It|A|When|We) /.test(text) ? `${random.pick(OPENERS)} ${lowerFirst(text)}` : undefined,
  (text, random) => replaceOne(text, CODE, random, (code) => code.slice(1, -1)),
  (text, random) => replaceOne(text, /\b(?:also|just|simply|then|please|currently|the) /g, random, () => ""),
  (text, random) => replaceOne(text, /(?<= )[a-z]{8,}(?= )/g, random, (word) => word.slice(0, 4) + word.slice(5)),
  (text) => {
    const [, clause, main] = /^((?:If|When|After|Before|Once|To|By default)\b[^,]*), ([^,]+)\.$/.exec(text) ?? [];
    return clause && main ? `${main[0]!.toUpperCase()}${main.slice(1)} ${lowerFirst(clause)}.` : undefined;
  },
];

export function changeFact(
  text: string,
  random: Random,
  donor: string,
): { text: string; labels: readonly Label[] } | undefined {
  for (const [edit, labels] of random.shuffled(FACT_EDITS)) {
    const edited = edit(text, random, donor);
    if (edited) return { text: edited, labels };
  }
  return undefined;
}

/** A number or a name is the commonest fact to go out of date, so both are always tried. */
export function contradictionsOf(text: string, random: Random, donor: string): string[] {
  const opposite = random.pick([[negate], [oppose], [], [], []]);
  return [changeNumber, borrowing(NAME), ...opposite].flatMap((edit) => edit(text, random, donor) ?? []);
}

/** Returns the sentence itself where no edit fits. */
export function reword(text: string, random: Random): string {
  for (const edit of random.shuffled(HARMLESS_EDITS)) {
    const edited = edit(text, random, text);
    if (edited) return edited;
  }
  return text;
}
