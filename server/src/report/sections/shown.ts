// Two sections as the editor's panel and the HTML report show them.
import { differingWords } from "../../text";
import type { Piece, Relation, Row } from "./types";

export interface ShownPiece extends Pick<Piece, "type" | "range" | "cell"> {
  /** The text in stretches, of which every second is words that the other side lacks. */
  readonly stretches: readonly string[];
  /** It is a statement or code that only this side has. */
  readonly isOwn?: boolean;
  /** It has more links than its counterpart. */
  readonly hasOwnLink?: boolean;
}

export interface ShownRow<Own = ShownPiece> extends Pick<Row, "relation"> {
  readonly a?: Own;
  readonly b?: Own;
}

export const RELATION_NAMES: Readonly<Record<Relation, { readonly sign: string; readonly name: string }>> = {
  same: { sign: "=", name: "in both" },
  overlap: { sign: "≈", name: "in part" },
  conflict: { sign: "≠", name: "at odds" },
};

function stretchesOf(text: string, other: string): string[] {
  const cuts = [0];
  for (const { start, end } of differingWords(text, other)) {
    if (cuts.length > 1 && text.slice(cuts.at(-1), start).trim() === "") cuts[cuts.length - 1] = end;
    else cuts.push(start, end);
  }
  return cuts.map((cut, at) => text.slice(cut, cuts[at + 1]));
}

/** Where two statements say the same, their words do not matter, and none is marked. */
export function shownRow({ a, b, relation }: Row): ShownRow {
  const shown = (piece: Piece | undefined, other: Piece | undefined): ShownPiece | undefined =>
    piece && {
      type: piece.type,
      range: piece.range,
      cell: piece.cell,
      stretches: relation && relation !== "same" ? stretchesOf(piece.text, other!.text) : [piece.text],
      isOwn: (!relation && (piece.type === "statement" || piece.type === "code")) || undefined,
      hasOwnLink: (relation && piece.links > other!.links) || undefined,
    };
  return { relation, a: shown(a, b), b: shown(b, a) };
}
