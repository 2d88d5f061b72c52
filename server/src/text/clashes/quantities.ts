import { changeOf, changesOf, LIGHT_EDIT, type Change } from "../change";
import type { Quantity } from "../quantities";
import type { Sides } from "../reading";

const PLACES = ["role", "counted"] as const;
type Place = (typeof PLACES)[number];

/** Docs often count 1,024 MB to a GB. */
function isSameBinarySize(a: Quantity, b: Quantity): boolean {
  if (a.dimension !== "bit" || a.number === b.number) return false;
  const steps = Math.log(Number(a.value) / Number(b.value)) / Math.log(1.024);
  return Math.abs(steps) < 4.5 && Math.abs(steps - Math.round(steps)) < 1e-6;
}

function isSameAmount(a: Quantity, b: Quantity): boolean {
  if (a.dimension === b.dimension) return a.value === b.value || isSameBinarySize(a, b);
  // One of two wordings may leave the unit to its context, but 5% is never 5.
  const dimensions = [a.dimension, b.dimension];
  return a.number === b.number && dimensions.includes("") && !dimensions.includes("percent");
}

function isFirm({ isLoose }: Quantity): boolean {
  return !isLoose;
}

/** The texts give one place, such as that after "from", to different amounts. */
function misplaced(a: readonly Quantity[], b: readonly Quantity[]): Change[] {
  const unmatched = (own: readonly Quantity[], others: readonly Quantity[], place: Place): Quantity[] =>
    own.filter((one) => one[place] && !others.some((other) => other[place] === one[place] && isSameAmount(one, other)));
  for (const place of PLACES) {
    const others = unmatched(b, a, place);
    const changes = unmatched(a, b, place).flatMap((one) => {
      const rival = others.find((other) => other[place] === one[place] && (isFirm(one) || isFirm(other)));
      return rival ? changeOf("quantity", one, rival) : [];
    });
    if (changes.length > 0) return changes;
  }
  return [];
}

export function quantityClashes({ a: { quantities: a }, b: { quantities: b }, likeness }: Sides): Change[] {
  if (a.length + b.length === 0) return [];
  const isLight = likeness >= LIGHT_EDIT;
  // A rewording may put the bound in its verb: "needs 3" for "at least 3".
  const agree = (one: Quantity, other: Quantity): boolean =>
    isSameAmount(one, other) && (one.bound === other.bound || (!isLight && !(one.bound && other.bound)));
  const onlyA = a.filter((one) => !b.some((other) => agree(one, other)));
  const onlyB = b.filter((other) => !a.some((one) => agree(one, other)));
  const areRivals = (one: Quantity, other: Quantity): boolean =>
    isLight ||
    (isFirm(one) && isFirm(other)) ||
    (one.dimension !== "" && other.dimension !== "") ||
    (one.counted !== "" && one.counted === other.counted);
  // In a heavier edit, a number that only one has is a further detail, such as a figure's, and no disagreement.
  const clashes =
    onlyA.some((one) => onlyB.some((other) => areRivals(one, other))) || (isLight && [...onlyA, ...onlyB].some(isFirm));
  return clashes ? changesOf("quantity", onlyA, onlyB) : misplaced(a, b);
}
