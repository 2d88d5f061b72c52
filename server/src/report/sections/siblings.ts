// Entries that stand side by side, such as those for two options, may share text and still be about different things.
import { routeOf, titleOf } from "../../rules/subject";
import { termsOf, without } from "../../text";
import { sizeOf, type Part } from "./parts";
import type { Tie } from "./ties";

/** A side's own term is in at least this many times as many of its statements as of the other's. */
const MIN_CONTRAST = 2;
/** How many statements about their own subjects, for each shared one, make the two siblings. */
const MIN_OWN_PER_SHARED = 0.5;

interface Side {
  /** The terms of its headings and its file's name. */
  readonly subject: ReadonlySet<string>;
  /** The terms of each statement, and of each that the other side does not make. */
  readonly all: readonly ReadonlySet<string>[];
  readonly unmatched: readonly ReadonlySet<string>[];
}

function sideOf({ page, heading, start, end }: Part, matched: ReadonlySet<number>): Side {
  const titles = [titleOf(page), ...page.headingsOf(heading).map(({ title }) => title)];
  // Unlike `textAt`, the document still holds after a later edit.
  const all = page
    .document()
    .sentences.slice(start, end)
    .map(({ text }) => termsOf(text));
  return { subject: termsOf(titles.join(" ")), all, unmatched: all.filter((_, at) => !matched.has(start + at)) };
}

/** How many of its unmatched statements name what its titles alone name, and the other side seldom mentions. */
function ownStatementsOf(side: Side, other: Side): number {
  const uses = (statements: Side["all"], term: string): number => statements.filter((terms) => terms.has(term)).length;
  // A number tells editions of one subject apart.
  const own = without(side.subject, other.subject).filter(
    (term) => /\p{L}/u.test(term) && uses(side.unmatched, term) >= MIN_CONTRAST * uses(other.all, term),
  );
  return side.unmatched.filter((terms) => own.some((term) => terms.has(term))).length;
}

function parentOf({ page }: Part): string {
  return routeOf(page).replace(/[^/]*$/, "");
}

/** Reading a page is dear, and the editor asks again after each edit, which changes few parts. */
const counted = new WeakMap<Part, WeakMap<Part, { readonly matches: string; readonly own: number }>>();

function ownStatementsIn(a: Part, inA: ReadonlySet<number>, b: Part, inB: ReadonlySet<number>): number {
  const matches = JSON.stringify([[...inA], [...inB]]);
  const known = counted.get(a)?.get(b);
  if (known?.matches === matches) return known.own;
  const [one, other] = [sideOf(a, inA), sideOf(b, inB)];
  const own = ownStatementsOf(one, other) + ownStatementsOf(other, one);
  if (!counted.has(a)) counted.set(a, new WeakMap());
  counted.get(a)!.set(b, { matches, own });
  return own;
}

/** Across folders, titles differ for other reasons: a guide and a reference name one subject in their own ways. */
export function areSiblings(a: Part, b: Part, ties: readonly Tie[]): boolean {
  if (parentOf(a) !== parentOf(b)) return false;
  const agreeing = ties.filter(({ relation }) => relation === "same" || relation === "overlap");
  const [inA, inB] = [new Set(agreeing.map((tie) => tie.a)), new Set(agreeing.map((tie) => tie.b))];
  const enough = MIN_OWN_PER_SHARED * Math.max(1, Math.min(inA.size, inB.size));
  const unmatched = sizeOf(a) - inA.size + sizeOf(b) - inB.size;
  return unmatched >= enough && ownStatementsIn(a, inA, b, inB) >= enough;
}
