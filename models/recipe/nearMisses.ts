// Stage 3's pairs: sentences that share nearly all their words, where order or one word decides.
import type { Label } from "../../server/src/model/types";
import type { Random } from "../../server/src/train/random";
import { type LabelledRow, readLabelled, type TextExample } from "./data";
import { changeFact, reword, swapping } from "./edits";
import { readOwnLabels } from "./ownData";
import { type Mixture, toExample } from "./mixture";
import { CONTRASTS, OPPOSITES } from "./wordLists";

const FOUND_SHARE = 0.55;
const MADE_UP_WEIGHT = 0.5;
const DRAWN = {
  opposites: 5000,
  exchanges: 3500,
  changedFacts: 2500,
  reorderings: 2000,
  rewordings: 3500,
  copies: 800,
};

const TERM = "(`[^`]+`|\\b(?!th[ae]|wh|your|with|from|have|will|only|also|more|some|each)[A-Za-z]{4,}\\b)";
const ARTICLE = "(?:(?:the|an?|your) )?";
const DIRECTED = "instead of|rather than|than|not|but not|into|to|before|after|over|inside|from|overrides|requires";
const EXCHANGE = new RegExp(`${TERM}(,? (?:${DIRECTED}) ${ARTICLE})${TERM}(?=[.,:]| (?:and|in|for|when|if|is|so)\\b)`);
const DETERMINED = /(?<=\b(?:the|an?|your|each) )(?:`[^`]+`|[a-z]{4,}(?=[.,:]| (?:is|are|of|to|in|for|that|with)\b))/g;
const REORDERING = new RegExp(`${TERM}( (?:and|or) )${TERM}(?=[.,:]| (?:are|in|for|to|of|on|with)\\b)`);

const oppose = swapping([...OPPOSITES, ...CONTRASTS]);

function exchanged(text: string, pattern: RegExp): string | undefined {
  const edited = text.replace(pattern, "$3$2$1");
  return edited === text ? undefined : edited;
}

/** Two things trade their roles. */
function exchangeRoles(text: string, random: Random): string | undefined {
  const direct = exchanged(text, EXCHANGE);
  const [one, other] = random
    .shuffled([...text.matchAll(DETERMINED)])
    .slice(0, 2)
    .sort((a, b) => a.index - b.index);
  if (direct || !one || !other || one[0] === other[0]) return direct;
  const between = text.slice(one.index + one[0].length, other.index);
  if (/^,? (?:and |or )?\w+ $/.test(between)) return undefined;
  return text.slice(0, one.index) + other[0] + between + one[0] + text.slice(other.index + other[0].length);
}

/** A sentence's near miss is one of its paraphrase too, and in other words. */
export function crossed(written: readonly LabelledRow[]): LabelledRow[] {
  const paraphraseOf = new Map(written.filter(({ label }) => label === "same").map(({ a, b }) => [a, b]));
  return written.flatMap((row) => {
    const a = paraphraseOf.get(row.a);
    return a && row.label !== "same" ? [{ ...row, a }] : [];
  });
}

/** Real sentences and paraphrases, one side of which is edited by rule. */
export function smallEdits(
  sentences: readonly string[],
  paraphrases: readonly LabelledRow[],
  random: Random,
): TextExample[] {
  const madeUp = (count: number, oneOf: Label[], edit: (text: string) => string | undefined): TextExample[] => {
    const examples: TextExample[] = [];
    while (examples.length < count) {
      const text = random.pick(sentences);
      const { a, b } = random.pick([
        random.pick(paraphrases),
        { a: text, b: text },
        { a: reword(text, random), b: text },
      ]);
      const edited = edit(b);
      if (edited) examples.push({ a, b: edited, label: { oneOf }, weight: MADE_UP_WEIGHT });
    }
    return examples;
  };
  const wrong: Label[] = ["conflict", "parallel"];
  return [
    ...madeUp(DRAWN.opposites, wrong, (text) => oppose(text, random, text)),
    ...madeUp(DRAWN.exchanges, wrong, (text) => exchangeRoles(text, random)),
    ...madeUp(DRAWN.changedFacts, wrong, (text) => changeFact(text, random, random.pick(sentences))?.text),
    ...madeUp(DRAWN.reorderings, ["same"], (text) => exchanged(text, REORDERING)),
    ...madeUp(DRAWN.rewordings, ["same"], (text) => reword(reword(text, random), random)),
  ];
}

export function readNearMisses(sentences: readonly string[]): Mixture {
  const found = [...readLabelled("found-train"), ...readOwnLabels(1)];
  const [written, edits] = [readLabelled("written-train"), readLabelled("edits-train")];
  const paraphrases = [...found, ...written, ...edits].filter(({ label }) => label === "same");

  return (random) => [
    ...[...found.filter(() => random.next() < FOUND_SHARE), ...edits, ...written].map((row) => toExample(row)),
    ...crossed(written).map((row) => toExample(row, MADE_UP_WEIGHT)),
    ...smallEdits(sentences, paraphrases, random),
    ...Array.from({ length: DRAWN.copies }, () => random.pick(found)).map((row) =>
      toExample({ ...row, b: row.a, label: "same" }, MADE_UP_WEIGHT),
    ),
  ];
}
