import { changeOf, changesOf, LIGHT_EDIT, type Change } from "../change";
import type { Quantity } from "../quantities";
import type { Sides } from "../reading";

const PLACES = ["role", "counted"] as const;

function isSameAmount(a: Quantity, b: Quantity): boolean {
  if (a.dimension === b.dimension) return a.value === b.value;
  // One of two wordings may leave the unit to its context, but 5% is never 5.
  const dimensions = [a.dimension, b.dimension];
  return a.number === b.number && dimensions.includes("") && !dimensions.includes("percent");
}

function isFirm({ isLoose }: Quantity): boolean {
  return !isLoose;
}

/** Both texts have the same amounts, but give one place to different ones. */
function misplaced(a: readonly Quantity[], b: readonly Quantity[]): Change[] {
  const areRivals = (one: Quantity, other: Quantity, place: (typeof PLACES)[number]): boolean => {
    const isThere = (all: readonly Quantity[], wanted: Quantity): boolean =>
      all.some((quantity) => quantity[place] === wanted[place] && isSameAmount(quantity, wanted));
    return one[place] !== "" && one[place] === other[place] && !isThere(b, one) && !isThere(a, other);
  };
  return a.flatMap((one) => {
    const rival = b.find(
      (other) => (isFirm(one) || isFirm(other)) && PLACES.some((place) => areRivals(one, other, place)),
    );
    return rival ? changeOf("quantity", one, rival) : [];
  });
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
