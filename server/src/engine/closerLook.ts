// The findings hold only what was likely to be worth telling. For two sections side by side, the rest is judged too.
import { breathe } from "../io/pace";
import type { Model } from "../model/types";
import type { Criteria } from "../passages/criteria";
import { rowsOf, type Link } from "../report/sections/rows";
import type { Piece, Relation, Row, SideBySide } from "../report/sections/types";
import { matchIn } from "../rules/match";
import { rulingOn, type Ruling } from "../rules/ruling";
import { nearestFirst, paced } from "./pairing";

const MIN_COSINE = 0.45;
/** How many of its nearest partners may be turned down before a statement is left alone. */
const ATTEMPTS = 2;
/** A few seconds of work at most, for two long pages. The nearest pairs come first. */
const [MOST_QUESTIONS, MOST_STATEMENTS] = [200, 1000];
/** Two sections that cover the same ground vouch for their pairs, so that the likelier answer is enough. */
const LIKELY = 0.5;
const MOST_REMEMBERED = 10 * MOST_QUESTIONS;

/** The view follows the writer's typing, and asks nearly the same each time. Another model or label makes new criteria. */
const remembered = new WeakMap<Criteria, Map<string, Ruling>>();

function relationOf(a: string, b: string, model: Model, criteria: Criteria): Relation | undefined {
  const rulings = remembered.get(criteria) ?? new Map<string, Ruling>();
  if (rulings.size >= MOST_REMEMBERED) rulings.clear();
  const ruling = rulings.get(`${a}\n${b}`) ?? rulingOn(model, [a, b], { labels: criteria.labels });
  remembered.set(criteria, rulings.set(`${a}\n${b}`, ruling));
  return ruling.probabilities.conflict >= LIKELY ? "conflict" : matchIn(ruling, LIKELY, LIKELY)?.kind;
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

  const texts = [left.map(({ text }) => text), right.map(({ text }) => text)] as const;
  const links = rows.filter((row): row is Link => row.relation !== undefined);
  const attempts = new Map<Piece, number>();
  let questions = 0;
  for (const [from, to] of await paced(nearestFirst(model, texts, MIN_COSINE), signal)) {
    const [a, b] = [left[from]!, right[to]!];
    if ([a, b].some((piece) => (attempts.get(piece) ?? 0) >= ATTEMPTS)) continue;
    if (questions++ === MOST_QUESTIONS) break;
    const relation = relationOf(a.text, b.text, model, criteria);
    for (const piece of [a, b]) attempts.set(piece, relation ? ATTEMPTS : (attempts.get(piece) ?? 0) + 1);
    if (relation) links.push({ a, b, relation });
    await breathe(signal);
  }
  return { sides, rows: rowsOf(piecesOf(rows, "a"), piecesOf(rows, "b"), links) };
}
