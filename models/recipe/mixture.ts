// Stage 2's pairs: all labelled ones, and a fresh draw of made-up ones.
import type { Random } from "../../server/src/train/random";
import { type LabelledRow, readLabelled, type TextExample } from "./data";
import { changeFact, reword } from "./edits";
import { readOwnLabels } from "./ownData";

/** Draws the pairs of one epoch. */
export type Mixture = (random: Random) => TextExample[];

/** `written` has no unrelated pairs, so at full weight it teaches that few shared words mean `same`. */
const WRITTEN_WEIGHT = 0.5;
const MADE_UP_WEIGHT = 0.5;
const DRAWN = { changedFacts: 5000, rewordings: 2500, copies: 1200, unrelated: 800 };

export function toExample({ a, b, label, stock }: LabelledRow, weight = 1): TextExample {
  return { a, b, label: { oneOf: [label] }, stock: stock === undefined ? undefined : Number(stock), weight };
}

export function readMixture(sentences: readonly string[]): Mixture {
  const found = [...readLabelled("found-train"), ...readOwnLabels(1)];
  const written = readLabelled("written-train");
  const edits = readLabelled("edits-train");
  const paraphrases = [...found, ...written, ...edits].filter(({ label }) => label === "same");
  const weight = MADE_UP_WEIGHT;

  return (random) => {
    const draw = (count: number, make: () => TextExample | undefined): TextExample[] =>
      Array.from({ length: count }, make).filter((example) => example !== undefined);
    const twins = (): { a: string; b: string } => {
      const a = random.pick(sentences);
      return random.pick([random.pick(paraphrases), { a, b: a }, { a, b: reword(a, random) }]);
    };
    return [
      ...[...found, ...edits].map((row) => toExample(row)),
      ...written.map((row) => toExample(row, WRITTEN_WEIGHT)),
      ...draw(DRAWN.changedFacts, () => {
        const { a, b } = twins();
        const changed = changeFact(b, random, random.pick(sentences));
        return changed && { a, b: changed.text, label: { oneOf: changed.labels }, weight };
      }),
      ...draw(DRAWN.rewordings, () => {
        const { a, b } = twins();
        return { a, b: reword(b, random), label: { oneOf: ["same"] }, weight };
      }),
      // The engine asks whether a verbatim copy is stock by judging the sentence against itself.
      ...draw(DRAWN.copies, () => {
        const row = random.pick(random.next() < 0.5 ? paraphrases : found);
        return toExample({ ...row, b: row.a, label: "same" }, weight);
      }),
      ...draw(DRAWN.unrelated, () => ({
        a: random.pick(sentences),
        b: random.pick(sentences),
        label: { oneOf: ["different"] },
        weight,
      })),
    ];
  };
}
