// Lays two sections out side by side.
import { groupBy } from "../../collections";
import { identityOf } from "../../prose";
import type { Piece, Relation, Row } from "./types";

export interface Link {
  readonly a: Piece;
  readonly b: Piece;
  readonly relation: Relation;
}

function keyOf({ type, text }: Piece): string {
  return `${type} ${type === "statement" ? identityOf(text) : text}`;
}

/** The statements and the code that both sides have word for word. */
export function verbatimLinks(left: readonly Piece[], right: readonly Piece[]): Link[] {
  const free = groupBy(right, keyOf);
  return left.flatMap((a): Link[] => {
    const b = a.type === "statement" || a.type === "code" ? free.get(keyOf(a))?.shift() : undefined;
    return b ? [{ a, b, relation: "same" }] : [];
  });
}

function splitAtHeading(pieces: readonly Piece[]): [Piece[], Piece[]] {
  const at = pieces.findIndex(({ type }) => type === "heading");
  return at < 0 ? [[...pieces], []] : [pieces.slice(0, at), pieces.slice(at)];
}

function zipped(left: readonly Piece[], right: readonly Piece[]): Row[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, at) => ({ a: left[at], b: right[at] }));
}

/** What stands between two matches. Each side's first heading there shares a row with the other's. */
function loneRows(left: readonly Piece[], right: readonly Piece[]): Row[] {
  const [[endA, startA], [endB, startB]] = [splitAtHeading(left), splitAtHeading(right)];
  const headings = zipped(startA.slice(0, 1), startB.slice(0, 1));
  return [...zipped(endA, endB), ...headings, ...zipped(startA.slice(1), startB.slice(1))];
}

/**
 * In the order of `left`. A piece is in one link at most, the first that has it. A lone piece of `right` stays with the
 * match before it, or from a heading on with the match after it.
 */
export function rowsOf(left: readonly Piece[], right: readonly Piece[], links: readonly Link[]): Row[] {
  const linked = new Map<Piece, Link>();
  for (const link of links) if (!linked.has(link.a) && !linked.has(link.b)) linked.set(link.a, link).set(link.b, link);

  const [before, after] = [new Map<Piece | undefined, Piece[]>(), new Map<Piece | undefined, Piece[]>()];
  let [last, lone]: [Piece | undefined, Piece[]] = [undefined, []];
  for (const piece of right) {
    if (!linked.has(piece)) {
      lone.push(piece);
      continue;
    }
    const [end, start] = splitAtHeading(lone);
    after.set(last, last ? end : lone);
    before.set(piece, last ? start : []);
    [last, lone] = [piece, []];
  }
  after.set(last, lone);

  const rows: Row[][] = [];
  [last, lone] = [undefined, []];
  for (const piece of left) {
    const link = linked.get(piece);
    if (!link) {
      lone.push(piece);
      continue;
    }
    rows.push(loneRows(lone, [...after.get(last)!, ...before.get(link.b)!]), [link]);
    [last, lone] = [link.b, []];
  }
  return [...rows.flat(), ...loneRows(lone, after.get(last)!)];
}
