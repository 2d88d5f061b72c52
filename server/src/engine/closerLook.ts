// The findings hold only what was likely to be worth telling. For two sections side by side, the rest is judged too.
import { breathe } from "../io/pace";
import { rowsOf as vectorRowsOf, scanNear, type VectorRows } from "../model/hamming";
import type { Model, Verdict } from "../model/types";
import type { Criteria } from "../passages/criteria";
import { identityOf } from "../prose";
import { rowsOf, type Link } from "../report/sections/rows";
import type { Piece, Relation, Row, SideBySide } from "../report/sections/types";
import { matchIn } from "../rules/match";
import { verdictOn } from "../rules/verdict";

const MIN_COSINE = 0.45;
/** How many of its nearest partners may be turned down before a statement is left alone. */
const ATTEMPTS = 2;
/** A few seconds of work at most, for two long pages. The nearest pairs come first. */
const [MOST_QUESTIONS, MOST_STATEMENTS] = [200, 1000];
/** Two sections that cover the same ground vouch for their pairs, so that the likelier answer is enough. */
const LIKELY = 0.5;
const MOST_REMEMBERED = 10 * MOST_QUESTIONS;

/** The view follows the writer's typing, and asks nearly the same each time. */
const remembered = new WeakMap<Model, Map<string, Verdict>>();

function relationOf(a: string, b: string, model: Model, { labels }: Criteria): Relation | undefined {
  const label = labels.of(identityOf(a))?.get(identityOf(b));
  if (label !== undefined) return label ? "same" : undefined;
  const verdicts = remembered.get(model) ?? new Map<string, Verdict>();
  if (verdicts.size >= MOST_REMEMBERED) verdicts.clear();
  const verdict = verdicts.get(`${a}\n${b}`) ?? verdictOn(model, [a, b]);
  remembered.set(model, verdicts.set(`${a}\n${b}`, verdict));
  return verdict.probabilities.conflict >= LIKELY ? "conflict" : matchIn(verdict, LIKELY, LIKELY)?.kind;
}

async function vectorsOf(pieces: readonly Piece[], model: Model, signal?: AbortSignal): Promise<VectorRows> {
  const vectors = new Int8Array(pieces.length * model.width);
  for (const [at, { text }] of pieces.entries()) {
    vectors.set(model.embed([text]), at * model.width);
    await breathe(signal);
  }
  return vectorRowsOf(model.width, vectors);
}

/** Pairs off more of the statements that have no counterpart. */
export async function lookCloser(
  { sides, rows }: SideBySide,
  model: Model,
  criteria: Criteria,
  signal?: AbortSignal,
): Promise<SideBySide> {
  const piecesOf = (some: readonly Row[], side: "a" | "b"): Piece[] =>
    some.flatMap((row) => row[side] ?? []).sort((x, y) => x.start - y.start);
  const lone = rows.filter(({ relation }) => !relation);
  const [left, right] = (["a", "b"] as const).map((side) =>
    piecesOf(lone, side)
      .filter(({ type, text }) => type === "statement" && model.understands(text))
      .slice(0, MOST_STATEMENTS),
  ) as [Piece[], Piece[]];
  if (left.length === 0 || right.length === 0) return { sides, rows };

  const near: { a: Piece; b: Piece; cosine: number }[] = [];
  scanNear(
    await vectorsOf(left, model, signal),
    left.map((_, row) => ({ row, end: right.length })),
    await vectorsOf(right, model, signal),
    { hamming: model.width, cosine: MIN_COSINE },
    (from, to, cosine) => near.push({ a: left[from]!, b: right[to]!, cosine }),
  );

  const links = rows.filter((row): row is Link => row.relation !== undefined);
  const attempts = new Map<Piece, number>();
  let questions = 0;
  for (const { a, b } of near.sort((x, y) => y.cosine - x.cosine)) {
    if ([a, b].some((piece) => (attempts.get(piece) ?? 0) >= ATTEMPTS)) continue;
    if (questions++ === MOST_QUESTIONS) break;
    const relation = relationOf(a.text, b.text, model, criteria);
    for (const piece of [a, b]) attempts.set(piece, relation ? ATTEMPTS : (attempts.get(piece) ?? 0) + 1);
    if (relation) links.push({ a, b, relation });
    await breathe(signal);
  }
  return { sides, rows: rowsOf(piecesOf(rows, "a"), piecesOf(rows, "b"), links) };
}
