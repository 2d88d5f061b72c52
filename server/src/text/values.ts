// The value that a setting or a limit is said to have, and whether two of them can both be true.
import { english } from "./english";
import { quantitiesOf } from "./quantities";
import { piecesOf } from "./words";

export interface Value {
  readonly type: "switch" | "amount" | "version" | "word";
  /** Equal for the same value, however it is written. An amount is in its dimension's base unit. */
  readonly key: string;
  /** Of an amount: what its unit measures, or "". */
  readonly dimension?: string;
}

const WRAPPED = /^(["'`])(.*)\1$/;
const VERSION = /^v?(\d+(?:\.\d+)*)(?:\.[x*])?$/i;
/** A placeholder, an expression or a pattern, which no two pages write alike. */
const NO_LITERAL = /[<>{}()[\]$*|\s]/;

function unwrapped(text: string): string {
  const inner = WRAPPED.exec(text)?.[2];
  return inner === undefined ? text : unwrapped(inner);
}

/** Nothing, unless the whole phrase is one value. A bare word is one only if `isCell`, where nothing else could stand. */
export function valueOf(phrase: string, isCell = false): Value | undefined {
  const text = unwrapped(phrase);
  const isOn = english.switches.get(text.toLowerCase());
  if (isOn !== undefined) return { type: "switch", key: String(isOn) };
  const [quantity, second] = quantitiesOf(text.replace(/(?<=\d)_(?=\d)/g, ""));
  if (quantity && !second && quantity.start === 0 && Number.isFinite(Number(quantity.value))) {
    const rest = text.slice(quantity.end + (text.match(/(?<=\d)_(?=\d)/g)?.length ?? 0));
    const isAlone = rest === "" || (quantity.counted !== "" && /^ \p{Ll}+$/u.test(rest));
    if (isAlone && !quantity.isLoose) return { type: "amount", key: quantity.value, dimension: quantity.dimension };
  }
  if ((text === phrase && !isCell) || NO_LITERAL.test(text) || english.noValue.test(text)) return undefined;
  return { type: "word", key: piecesOf(text.toLowerCase()).join(" ") };
}

export function versionOf(phrase: string): Value | undefined {
  const digits = VERSION.exec(unwrapped(phrase))?.[1];
  return digits === undefined ? undefined : { type: "version", key: digits.replace(/(?:\.0)+$/, "") };
}

/** A bare number may be in any unit of the other's dimension, and sizes are counted in steps of 1,000 or 1,024. */
function mayBeOneAmount(a: Value, b: Value): boolean {
  const { dimension = "" } = a.dimension ? a : b;
  const sizes = [...english.units.values()].flatMap((unit) => (unit.dimension === dimension ? unit.size : []));
  const amountsOf = (value: Value): number[] =>
    (value.dimension || !dimension ? [1] : [...sizes, 100]).map((size) => size * Number(value.key));
  const tolerance = dimension === "bit" ? 0.1 : 1e-9;
  return amountsOf(a).some((one) => amountsOf(b).some((other) => Math.abs(one - other) <= tolerance * Math.abs(one)));
}

/** Values of different types are often two ways to write one, as 0 and `off` are. So is a name with and without its owner. */
export function valuesDisagree(a: Value, b: Value): boolean {
  if (a.type !== b.type || a.key === b.key) return false;
  if (a.type === "amount")
    return (!a.dimension || !b.dimension || a.dimension === b.dimension) && !mayBeOneAmount(a, b);
  const [short, long] = [a.key, b.key].sort((one, other) => one.length - other.length) as [string, string];
  if (a.type === "version") return !long.startsWith(`${short}.`);
  return !long.replaceAll(" ", "").includes(short.replaceAll(" ", ""));
}
