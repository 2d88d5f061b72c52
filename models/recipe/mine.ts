// Chooses pairs for another round of labels: near neighbours that a model reports, or nearly does.
// Usage: tsx models/recipe/mine.ts NEIGHBOURS_FILE COUNT ROUND... > pairs.tsv, naming the rounds that are done.
import { groupBy } from "../../server/src/collections";
import { Random } from "../../server/src/train/random";
import { readLabelled, readTableAt } from "./data";
import { readOwnLabels } from "./ownData";

type Neighbours = Readonly<Record<"source" | "a" | "b" | "score", string>>;

/** The bands of score that start here are drained in turn. */
const BANDS = [0.55, 0.3, 0.12, 0.07];

/** The sources take turns, and no pair has two sentences that came before, so that no site's templates dominate. */
function draw(pairs: readonly Neighbours[], used: Set<string>): Neighbours[] {
  const bySource = [...groupBy(pairs, ({ source }) => source).values()];
  const drawn: Neighbours[] = [];
  while (bySource.some(({ length }) => length > 0)) {
    for (const pair of bySource.flatMap((own) => own.pop() ?? [])) {
      if (used.has(pair.a) && used.has(pair.b)) continue;
      used.add(pair.a).add(pair.b);
      drawn.push(pair);
    }
  }
  return drawn;
}

function main(file: string, count: number, rounds: readonly number[]): void {
  const random = new Random(rounds.length);
  const labelled = new Set(
    [...readLabelled("found-train"), ...readOwnLabels(...rounds)].flatMap(({ a, b }) => [`${a}\t${b}`, `${b}\t${a}`]),
  );
  const open = random.shuffled(readTableAt<Neighbours>(file).filter(({ a, b }) => !labelled.has(`${a}\t${b}`)));
  const byBand = groupBy(open, ({ score }) => BANDS.find((lowest) => Number(score) >= lowest));
  const used = new Set<string>();
  const chosen = BANDS.flatMap((lowest) => draw(byBand.get(lowest) ?? [], used)).slice(0, count);
  console.log(["a\tb", ...random.shuffled(chosen).map(({ a, b }) => `${a}\t${b}`)].join("\n"));
}

main(process.argv[2]!, Number(process.argv[3]), process.argv.slice(4).map(Number));
