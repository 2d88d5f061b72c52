import type { Span } from "../prose/types";
import { english, type Bound, type Unit } from "./english";
import { isCommonWord } from "./lexicon";
import { Phrases, stemOf, tokensOf, type Token } from "./words";

/** A number in digits or words, a version, a month or a weekday. The span takes in its sign, unit and bound. */
export interface Quantity extends Span {
  /** Equal for equal amounts: "2 s" and "2000 ms" both give "2". */
  readonly value: string;
  /** The number alone, whatever its unit. */
  readonly number: string;
  /** What its unit measures, or "" without a unit. */
  readonly dimension: string;
  readonly bound: Bound | undefined;
  /** Its place: the word before it that gives it a part, such as "from", and the term after it. Either may be "". */
  readonly role: string;
  readonly counted: string;
  /** Another wording often does without it, as with "one", "both" and "first". */
  readonly isLoose: boolean;
}

interface Amount {
  readonly number: string;
  readonly unit?: Unit | undefined;
  readonly isLoose?: boolean;
  /** The index of the token after it. */
  readonly next: number;
}

const DIGITS = /\d+(?:[.,]\d+)*|[⁰¹²³⁴-⁹]+/g;
const NUMERAL = /^([-−]?)[vV]?(\d+(?:,\d{3})*(?:\.\d+)*) ?([\p{L}\p{No}⁺⁻⁽⁾%]*)$/u;
const TIME = new Set(["second", "month"]);
const MINUS = /^[-−]$/;
const NEGATED_BOUNDS: Record<Bound, Bound> = { "<": ">=", "<=": ">", ">=": "<", ">": "<=" };
/** In tokens: "less than or equal to version". */
const MAX_BOUND_LENGTH = 6;
const MAX_NEGATION_DISTANCE = 3;

/** Most words start no amount, and most sentences have none but loose ones. These tell so quickly. */
const FIRM_WORDS = [english.cardinals, english.multipliers, english.fractions, english.frequencies].flatMap((words) => [
  ...words.keys(),
]);
const AMOUNT_WORDS = new Set([...FIRM_WORDS, ...english.looseNumbers.keys(), ...english.ones]);
const PERIODS = [...english.units].flatMap(([name, { dimension }]) => (TIME.has(dimension) ? name : []));
const MAY_HAVE_NUMBER = new RegExp(
  `\\d|\\b(?:${[...FIRM_WORDS, ...english.calendar].join("|")})|(?<![\\w'])(?:${PERIODS.join("|")})\\b`,
  "i",
);

const boundsBefore = new Phrases(english.boundsBefore);
const boundsAfter = new Phrases(english.boundsAfter);

function unitNamed(name: string): Unit | undefined {
  const lower = name.toLowerCase();
  const { units } = english;
  return units.get(name) ?? units.get(lower) ?? (lower.length > 2 ? units.get(lower.replace(/s$/, "")) : undefined);
}

/** Whether the zeros that end its fraction count, as in Python 3.10. */
function mayBeVersion(tokens: readonly Token[], at: number): boolean {
  const [before, { text }] = [tokens[at - 1], tokens[at]!];
  if (/^v|^[1-9]\d*\.[1-4]0$|\..*\./i.test(text)) return true;
  if (!before || before.type === "mark" || english.functionWords.has(before.key)) return false;
  return (
    english.versionWords.has(before.key) ||
    before.text !== before.text.toLowerCase() ||
    before.type !== "word" ||
    !isCommonWord(before)
  );
}

function numeralAt(tokens: readonly Token[], at: number): Amount | undefined {
  const match = NUMERAL.exec(tokens[at]!.text);
  if (!match) return undefined;
  const [, sign, digits, suffix] = match as unknown as [string, string, string, string];
  const unit = unitNamed(suffix);
  const isOrdinal = english.ordinalEnding.test(suffix);
  let number = (sign && "-") + digits.replaceAll(",", "").replace(/^0+(?=\d)|(?:\.0)+$/g, "");
  if (/\.\d+0$/.test(number) && !mayBeVersion(tokens, at)) number = String(Number(number));
  const thousands = english.multiplierEndings.get(suffix);
  if (thousands && Number(number)) return { number: rounded(Number(number) * thousands), next: at + 1 };
  if (suffix !== "" && !unit && !isOrdinal) number += suffix.toLowerCase();
  const multiplier = english.multipliers.get(tokens[at + 1]?.key ?? "");
  if (multiplier && Number(number)) return { number: rounded(Number(number) * multiplier), next: at + 2 };
  return { number, unit, next: at + 1 };
}

function numberWordsAt(tokens: readonly Token[], at: number): Amount | undefined {
  let [total, part, next] = [0, 0, at];
  for (let index = at; index < tokens.length; index++) {
    const { key } = tokens[index]!;
    const [value, multiplier] = [english.cardinals.get(key), english.multipliers.get(key)];
    if (multiplier === undefined) {
      const joins =
        key === "-" || (key === english.numberJoiner && english.multipliers.has(tokens[index - 1]?.key ?? ""));
      if (index > at && index === next && joins) continue;
      const fits = index === at || (part % 100 === 0 && total + part > 0) || (part >= 20 && part % 10 === 0);
      if (value === undefined || !fits) break;
      part += value;
    } else if (multiplier < 1000) part = (part || 1) * multiplier;
    else [total, part] = [total + (part || 1) * multiplier, 0];
    next = index + 1;
  }
  return next > at ? { number: String(total + part), isLoose: total + part <= 2, next } : undefined;
}

/** "An hour", "per second" or "daily". */
function periodAt(tokens: readonly Token[], at: number): Amount | undefined {
  const { key } = tokens[at]!;
  const frequency = english.frequencies.get(key);
  if (frequency) return { number: "1", unit: unitNamed(frequency), isLoose: true, next: at + 1 };
  if (!english.ones.has(key)) return undefined;
  const name = tokens[at + 1]?.key ?? "";
  const unit = english.units.get(name);
  // "A second copy" is no time.
  if (!unit || !TIME.has(unit.dimension) || (english.articles.has(key) && english.looseNumbers.has(name)))
    return undefined;
  return { number: "1", unit, isLoose: true, next: at + 2 };
}

function amountAt(tokens: readonly Token[], at: number): Amount | undefined {
  const { type, text, key } = tokens[at]!;
  if (type !== "word") return type === "mark" ? periodAt(tokens, at) : numeralAt(tokens, at);
  if (!AMOUNT_WORDS.has(key)) {
    const date = key === text ? "" : text.replace(/s$/, "");
    return english.calendar.has(date) ? { number: date, next: at + 1 } : numeralAt(tokens, at);
  }
  const fraction = english.fractions.get(key);
  if (fraction) {
    const period = at + 1 < tokens.length ? periodAt(tokens, at + 1) : undefined;
    if (period) return { ...period, number: String(fraction) };
    return { number: String(100 * fraction), unit: unitNamed("%"), isLoose: true, next: at + 1 };
  }
  const loose = english.looseNumbers.get(key);
  if (loose) return { number: String(loose), isLoose: true, next: at + 1 };
  return periodAt(tokens, at) ?? numberWordsAt(tokens, at);
}

function rounded(value: number): string {
  return String(Number(value.toPrecision(12)));
}

function isNegative(tokens: readonly Token[], at: number): boolean {
  const [before, sign] = [tokens[at - 2], tokens[at - 1]];
  if (!sign || !MINUS.test(sign.key) || sign.end !== tokens[at]!.start) return false;
  return !before || before.end < sign.start || before.key === "(";
}

/** The bound that ends just before the token, or one word before it, as in "at least version 3". */
function boundBefore(tokens: readonly Token[], at: number): { bound: Bound; first: number } | undefined {
  for (let first = Math.max(0, at - MAX_BOUND_LENGTH); first < at; first++) {
    const phrase = boundsBefore.at(tokens, first);
    const gap = phrase ? at - first - phrase.words.length : -1;
    if (!phrase || gap < 0 || gap > (phrase.words.length > 1 ? 1 : 0)) continue;
    // "Must not be longer than" is "at most".
    for (let back = first - 1; back >= first - MAX_NEGATION_DISTANCE && tokens[back]?.type === "word"; back--) {
      if (english.negation.test(tokens[back]!.key)) return { bound: NEGATED_BOUNDS[phrase.value], first: back };
    }
    return { bound: phrase.value, first };
  }
  return undefined;
}

function quantityOf(tokens: readonly Token[], at: number, amount: Amount): Quantity & { next: number } {
  let { number, unit, next } = amount;
  let first = at;
  if (isNegative(tokens, at)) [number, first] = [`-${number}`, at - 1];
  else if (tokens[at - 1]?.type === "mark" && /\p{Sc}/u.test(tokens[at - 1]!.key)) {
    [unit, first] = [unitNamed(tokens[at - 1]!.key), at - 1];
  }
  const unitAt = tokens[next]?.key === "-" ? next + 1 : next;
  const isCount = !amount.isLoose || !english.looseNumbers.has(tokens[at]!.key);
  if (!unit && isCount && (unit = unitNamed(tokens[unitAt]?.text ?? ""))) next = unitAt + 1;

  const [before, after] = [boundBefore(tokens, first), boundsAfter.at(tokens, next)];
  const role = tokens.slice(Math.max(0, first - 2), first).findLast(({ key }) => english.roles.has(key))?.key ?? "";
  const noun = tokens[next];
  const counted = noun?.type === "word" && !english.functionWords.has(noun.key) ? stemOf(noun.key) : "";
  next += after?.words.length ?? 0;
  // An older version has a lower number, and anything else that is older has a higher one.
  const isAge = TIME.has(unit?.dimension ?? "") || english.age.test(tokens[first - 1]?.key ?? "");
  const boundAfter = isAge && english.age.test(after?.words.at(-1) ?? "") ? ">=" : after?.value;
  return {
    value: unit && Number(number) ? rounded(Number(number) * unit.size) : number,
    number,
    dimension: unit?.dimension ?? "",
    bound: before?.bound ?? boundAfter,
    role,
    counted,
    isLoose: amount.isLoose === true,
    start: tokens[before?.first ?? first]!.start,
    end: tokens[next - 1]!.end,
    next,
  };
}

export function quantitiesIn(tokens: readonly Token[]): Quantity[] {
  const quantities: Quantity[] = [];
  for (let at = 0; at < tokens.length;) {
    const amount = amountAt(tokens, at);
    const quantity = amount && quantityOf(tokens, at, amount);
    if (quantity) quantities.push(quantity);
    at = quantity?.next ?? at + 1;
  }
  return quantities;
}

export function quantitiesOf(text: string): Quantity[] {
  return quantitiesIn(tokensOf(text));
}

/** Equal for texts that differ only in their digits. */
export function maskDigits(text: string): string {
  return text.replace(DIGITS, "0");
}

/**
 * A key to look sentences up by: equal for texts with the same amounts in any order, and the same digits in their
 * names, and "" for a text with neither. Texts with one key may still clash.
 */
export function numbersOf(text: string): string {
  if (!MAY_HAVE_NUMBER.test(text)) return "";
  const tokens = tokensOf(text);
  const numbers = new Set<string>();
  for (const { value, isLoose, dimension } of quantitiesIn(tokens)) if (!isLoose || dimension) numbers.add(value);
  for (const token of tokens) {
    if (!NUMERAL.test(token.text)) for (const digits of token.text.match(DIGITS) ?? []) numbers.add(digits);
  }
  // In words these are loose, so in digits they must not tell two keys apart.
  for (const loose of ["0", "1", "2"]) numbers.delete(loose);
  return [...numbers].sort().join(" ");
}

/** With each amount that `before` has too written as it is there, since the model does not convert units. */
export function inUnitsOf(before: string, after: string): string {
  const old = quantitiesOf(before);
  return quantitiesOf(after).reduceRight((text, { start, end, value, number, dimension, bound }) => {
    const same = old.find((one) => one.value === value && one.dimension === dimension && one.bound === bound);
    return same && same.number !== number
      ? text.slice(0, start) + before.slice(same.start, same.end) + text.slice(end)
      : text;
  }, after);
}
