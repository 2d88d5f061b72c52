// The names that people and public data sets give the columns. Earlier names win.
const STEMS = ["", "sentence", "text", "question", "sent", "s", "q", "string"];

const TEXT_NAMES: readonly (readonly [string, string])[] = [
  ...STEMS.flatMap((stem) => [[`${stem}a`, `${stem}b`] as const, ...(stem ? [[`${stem}1`, `${stem}2`] as const] : [])]),
  ["1string", "2string"],
  ["premise", "hypothesis"],
  ["left", "right"],
  ["first", "second"],
  ["original", "paraphrase"],
  ["original", "copy"],
  ["source", "target"],
];

const LABEL_NAMES = `label labels goldlabel isduplicate duplicate isparaphrase issame same relation class quality
  score similarity similarityscore relatednessscore grade`.split(/\s+/);

export interface Columns {
  readonly a: number;
  readonly b: number;
  /** -1 where there is none. */
  readonly label: number;
  readonly stock: number;
}

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Undefined unless both text columns are named. */
export function columnsNamed(header: readonly string[]): Columns | undefined {
  const names = header.map(plainName);
  const texts = TEXT_NAMES.find(([a, b]) => names.includes(a) && names.includes(b));
  if (!texts) return undefined;
  const label = LABEL_NAMES.find((name) => names.includes(name));
  return {
    a: names.indexOf(texts[0]),
    b: names.indexOf(texts[1]),
    label: label ? names.indexOf(label) : -1,
    stock: names.indexOf("stock"),
  };
}
