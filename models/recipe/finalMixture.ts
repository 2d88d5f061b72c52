// The final model's pairs: every round of labels, the written families, and what the pair teacher has judged.
import type { SiameseModel } from "../../server/src/model/types";
import type { Random } from "../../server/src/train/random";
import { readLabelled, type TextExample } from "./data";
import { type Mixture, toExample } from "./mixture";
import { crossed, smallEdits } from "./nearMisses";
import { type Family, readFamilies, readOwnLabels, type Variant } from "./ownData";
import { thinned } from "./thinning";

const WRITTEN_WEIGHT = 0.6;
const DRAWN = { copies: 2000, unrelated: 2500 };

/** Matches and misses come both in the same words and in others, so that shared words give nothing away. */
function pairsOf(family: Family, random: Random): TextExample[] {
  const { original, paraphrase, changedOriginal, changedParaphrase, rewordedOriginal } = family;
  const wording = (): string => random.pick([original, rewordedOriginal?.text ?? original]);
  const pairs: [string, Variant | undefined][] = [
    [wording(), { text: paraphrase, label: "same" }],
    random.pick([
      [paraphrase, changedOriginal],
      [original, changedParaphrase],
    ]),
    [original, rewordedOriginal],
    random.pick([
      [wording(), changedOriginal],
      [paraphrase, changedParaphrase],
    ]),
  ];
  return pairs.flatMap(([a, b]) => (b ? [{ a, b: b.text, label: { oneOf: [b.label] }, weight: WRITTEN_WEIGHT }] : []));
}

/** `model` is the one that is to learn from it. */
export function readFinalMixture(model: SiameseModel, taught: readonly TextExample[]): Mixture {
  const found = [...readLabelled("found-train"), ...readOwnLabels(1, 2)];
  const [written, edits] = [readLabelled("written-train"), readLabelled("edits-train")];
  const families = readFamilies();
  const sentences = found.map(({ a }) => a);
  const paraphrases = [...found, ...written, ...edits].filter(({ label }) => label === "same");
  const real = thinned([...[...found, ...edits].map((row) => toExample(row)), ...taught], model);

  return (random) => [
    ...real(random),
    ...[...written, ...crossed(written)].map((row) => toExample(row, WRITTEN_WEIGHT)),
    ...families.flatMap((family) => pairsOf(family, random)),
    ...smallEdits(sentences, paraphrases, random),
    // The engine asks whether a verbatim copy is stock by judging the sentence against itself.
    ...Array.from({ length: DRAWN.copies }, () => random.pick(found)).map((row) =>
      toExample({ ...row, b: row.a, label: "same" }),
    ),
    ...Array.from({ length: DRAWN.unrelated }, () =>
      toExample({ a: random.pick(sentences), b: random.pick(sentences), label: "different", source: "" }),
    ),
  ];
}
