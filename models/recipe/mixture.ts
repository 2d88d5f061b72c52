// The pairs of one epoch: all labelled ones, and a fresh draw of made-up and weakly labelled ones.
import type { Target } from "../../server/src/train/losses";
import type { Random } from "../../server/src/train/random";
import { DEVELOPMENT_SOURCES, type LabelledRow, readLabelled, readTable } from "./data";
import { changeFact, reword } from "./edits";

export interface TextExample extends Target {
  readonly a: string;
  readonly b: string;
}

export const MIXTURE = {
  /** `written` has no unrelated pairs, so at full weight it teaches that few shared words mean `same`. */
  writtenWeight: 0.5,
  madeUpWeight: 0.5,
  changedFacts: 5000,
  rewordings: 2500,
  copies: 1200,
  unrelated: 800,
  rewrites: 0,
};

export function toExample({ a, b, label, stock }: LabelledRow, weight = 1): TextExample {
  return { a, b, label: { oneOf: [label] }, stock: stock === undefined ? undefined : Number(stock), weight };
}

export function readMixture(sentences: readonly string[], mixture = MIXTURE): (random: Random) => TextExample[] {
  const found = readLabelled("found-train");
  const written = readLabelled("written-train");
  const edits = readLabelled("edits-train");
  const rewrites = readTable<Omit<LabelledRow, "label">>("docs/rewrites").filter(
    ({ source }) => !DEVELOPMENT_SOURCES.has(source),
  );
  const paraphrases = [...found, ...written, ...edits].filter(({ label }) => label === "same");
  const weight = mixture.madeUpWeight;

  return (random) => {
    const draw = (count: number, make: () => TextExample | undefined): TextExample[] =>
      Array.from({ length: count }, make).filter((example) => example !== undefined);
    const twins = (): { a: string; b: string } => {
      const a = random.pick(sentences);
      return random.pick([random.pick(paraphrases), { a, b: a }, { a, b: reword(a, random) }]);
    };
    return [
      ...[...found, ...edits].map((row) => toExample(row)),
      ...written.map((row) => toExample(row, mixture.writtenWeight)),
      ...draw(mixture.changedFacts, () => {
        const { a, b } = twins();
        const changed = changeFact(b, random, random.pick(sentences));
        return changed && { a, b: changed.text, label: { oneOf: changed.labels }, weight };
      }),
      ...draw(mixture.rewordings, () => {
        const { a, b } = twins();
        return { a, b: reword(b, random), label: { oneOf: ["same"] }, weight };
      }),
      // The engine asks whether a verbatim copy is stock by judging the sentence against itself.
      ...draw(mixture.copies, () => {
        const row = random.pick(random.next() < 0.5 ? paraphrases : found);
        return toExample({ ...row, b: row.a, label: "same" }, weight);
      }),
      ...draw(mixture.unrelated, () => ({
        a: random.pick(sentences),
        b: random.pick(sentences),
        label: { oneOf: ["different"] },
        weight,
      })),
      ...draw(mixture.rewrites, () => {
        const { a, b } = random.pick(rewrites);
        return { a, b, label: { oneOf: ["same", "overlap", "conflict"] }, weight };
      }),
    ];
  };
}
