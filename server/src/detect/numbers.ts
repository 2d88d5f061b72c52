const DIGITS = /\d+(?:[.,]\d+)*/g;
const THOUSANDS = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/;

const UNITS = "zero one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...[...UNITS, ...TEENS].map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ["twice", 2],
]);
const SCALES = new Map([
  ["dozen", 12],
  ["hundred", 100],
  ["thousand", 1e3],
  ["million", 1e6],
  ["billion", 1e9],
]);
const NUMBER_WORD = `(?:${[...VALUES.keys(), ...SCALES.keys()].join("|")})`;
const NUMBER_WORDS = new RegExp(`\\b${NUMBER_WORD}(?:[ -]${NUMBER_WORD})*\\b`, "gi");
/** "May" is more often a verb. */
const CALENDAR_NAMES =
  /\b(?:January|February|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)/g;

function valueOfWords(words: string): number {
  let [total, part] = [0, 0];
  for (const word of words.toLowerCase().split(/[ -]/)) {
    const scale = SCALES.get(word);
    if (scale === undefined) part += VALUES.get(word)!;
    else if (scale < 1000) part = (part || 1) * scale;
    else [total, part] = [total + (part || 1) * scale, 0];
  }
  return total + part;
}

/** Equal for texts that differ only in their digits. */
export function maskDigits(text: string): string {
  return text.replace(DIGITS, "0");
}

/** Equal for texts that name the same numbers, in digits or in words, and the same months and weekdays, in any order. */
export function numbersOf(text: string): string {
  const numbers = new Set<string>();
  for (const digits of text.match(DIGITS) ?? []) {
    numbers.add(THOUSANDS.test(digits) ? digits.replaceAll(",", "") : digits);
  }
  for (const words of text.match(NUMBER_WORDS) ?? []) numbers.add(String(valueOfWords(words)));
  for (const name of text.match(CALENDAR_NAMES) ?? []) numbers.add(name);
  // "One" is as often a pronoun or an article. "One day" still disagrees with "two days", which has a number more.
  numbers.delete("1");
  return [...numbers].sort().join(" ");
}
