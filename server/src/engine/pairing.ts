// Pairs off the sentences of two texts. The steps are generators, so that a server can answer between two verdicts.
import { groupBy } from "../collections";
import { breathe } from "../io/pace";
import { rowsOf, scanNear } from "../model/hamming";
import type { Model } from "../model/types";
import { identityOf } from "../prose";
import { GATE_CHANCE } from "../rules/link";
import { rulingOn, type Grounds, type Ruling } from "../rules/ruling";

export type Steps<Result> = Generator<void, Result>;
export type Sides = readonly [a: readonly string[], b: readonly string[]];
type NearPair = readonly [from: number, to: number, cosine: number];

/** The indexes of a sentence on each side, or of two on one side that together say what the other's one does. */
export interface Tie {
  readonly indexes: readonly [a: readonly number[], b: readonly number[]];
  readonly ruling: Ruling;
}

/** How many of its nearest partners a sentence is tried with, in a passage and on its own. */
const [ATTEMPTS, ATTEMPTS_ALONE] = [2, 4];
const EMBEDDED_PER_STEP = 16;

export function textOf(sentences: readonly string[], indexes: readonly number[]): string {
  return indexes.map((index) => sentences[index]).join(" ");
}

/** Runs the steps, and lets other work in between two. */
export async function paced<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await breathe(signal);
  }
}

export function* nearestFirst(model: Model, sides: Sides, minCosine = -Infinity): Steps<NearPair[]> {
  const vectors = sides.map(({ length }) => new Int8Array(length * model.width));
  for (const [side, sentences] of sides.entries()) {
    for (let at = 0; at < sentences.length; at += EMBEDDED_PER_STEP) {
      yield vectors[side]!.set(model.embed(sentences.slice(at, at + EMBEDDED_PER_STEP)), at * model.width);
    }
  }
  const pairs: NearPair[] = [];
  const queries = sides[0].map((_, row) => ({ row, end: sides[1].length }));
  const [rowsA, rowsB] = vectors.map((own) => rowsOf(model.width, own));
  scanNear(rowsA!, queries, rowsB!, { hamming: model.width, cosine: minCosine }, (...pair) => pairs.push(pair));
  return pairs.sort((x, y) => y[2] - x[2]);
}

/** Copies, and the pairs that are labelled the same, however far apart their vectors are. */
function knownPairs([a, b]: Sides, { labels }: Grounds): (readonly [from: number, to: number])[] {
  const indexesOf = groupBy(b.keys(), (to) => identityOf(b[to]!));
  return a.flatMap((text, from) => {
    const identity = identityOf(text);
    const labelled = [...(labels?.of(identity) ?? [])].flatMap(([other, isSame]) => (isSame ? other : []));
    return [identity, ...labelled].flatMap((other) => indexesOf.get(other) ?? []).map((to) => [from, to] as const);
  });
}

class Pairing {
  readonly ties: Tie[] = [];
  private readonly taken = [new Set<number>(), new Set<number>()] as const;

  constructor(
    private readonly model: Model,
    private readonly sides: Sides,
    private readonly grounds: Grounds,
  ) {}

  isFree(from: number, to: number): boolean {
    return !this.taken[0].has(from) && !this.taken[1].has(to);
  }

  *judge(indexes: Tie["indexes"]): Steps<Tie> {
    yield;
    const texts = [textOf(this.sides[0], indexes[0]), textOf(this.sides[1], indexes[1])] as const;
    return { indexes, ruling: rulingOn(this.model, texts, this.grounds) };
  }

  add(tie: Tie): void {
    this.ties.push(tie);
    tie.indexes.forEach((own, side) => own.forEach((index) => this.taken[side]!.add(index)));
  }

  /** The overlap's shorter sentence with a free one beside it, if the two say what the longer does. */
  *widened(tie: Tie): Steps<Tie> {
    const [[from], [to]] = tie.indexes as [[number], [number]];
    const [side, index] = this.sides[0][from]!.length < this.sides[1][to]!.length ? [0, from] : [1, to];
    for (const beside of [index + 1, index - 1]) {
      if (this.sides[side]![beside] === undefined || this.taken[side]!.has(beside)) continue;
      const halves = [Math.min(index, beside), Math.max(index, beside)];
      const wider = yield* this.judge(side === 0 ? [halves, [to]] : [[from], halves]);
      if (wider.ruling.label === "same") return wider;
    }
    return tie;
  }
}

/** In any order: what is the same first, and then what is related, the nearest first. There is always one tie. */
export function* tiesBetween(model: Model, sides: Sides, grounds: Grounds): Steps<Tie[]> {
  const isAlone = sides.some(({ length }) => length === 1);
  // Passages have many pairs, so the verifier reads only those that it would for the findings.
  const pairing = new Pairing(model, sides, isAlone ? grounds : { ...grounds, minChance: GATE_CHANCE });
  for (const [from, to] of knownPairs(sides, grounds)) {
    if (pairing.isFree(from, to)) pairing.add(yield* pairing.judge([[from], [to]]));
  }

  const [attemptsA, attemptsB] = sides.map(({ length }) => new Int32Array(length)) as [Int32Array, Int32Array];
  const tried: Tie[] = [];
  for (const [from, to] of yield* nearestFirst(model, sides)) {
    const attempts = Math.max(attemptsA[from]!, attemptsB[to]!);
    if (attempts >= (isAlone ? ATTEMPTS_ALONE : ATTEMPTS) || !pairing.isFree(from, to)) continue;
    attemptsA[from]!++;
    attemptsB[to]!++;
    const tie = yield* pairing.judge([[from], [to]]);
    if (tie.ruling.label === "same") pairing.add(tie);
    else tried.push(tie);
  }

  const withLabel = (...labels: string[]): Tie[] => tried.filter(({ ruling }) => labels.includes(ruling.label));
  for (const tie of [...withLabel("overlap", "conflict"), ...withLabel("parallel")]) {
    const { indexes, ruling } = tie;
    if (!pairing.isFree(indexes[0][0]!, indexes[1][0]!)) continue;
    pairing.add(ruling.label === "overlap" && !ruling.labelled ? yield* pairing.widened(tie) : tie);
  }
  // A label shows even where it parts the two.
  for (const tie of withLabel("different")) {
    if (tie.ruling.labelled && pairing.isFree(tie.indexes[0][0]!, tie.indexes[1][0]!)) pairing.add(tie);
  }
  return pairing.ties.length > 0 ? pairing.ties : tried.slice(0, 1);
}
