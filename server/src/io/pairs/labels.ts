import { LABELS } from "../../model/types";
import type { PairLabel } from "./types";

const WORDS = new Map<string, PairLabel>([
  ...LABELS.map((label) => [label, label] as const),
  ...["yes", "y", "true", "duplicate", "paraphrase"].map((word) => [word, "same"] as const),
  ...["not-same", "no", "n", "false", "not-duplicate", "not-paraphrase"].map((word) => [word, "not-same"] as const),
]);

/** A graded score counts as `same` from this share of its scale: 3.5 of 5 rounds to "mostly equivalent". */
export const SAME_FROM_GRADE = 0.7;

export function labelWord(cell: string): PairLabel | undefined {
  return WORDS.get(cell.toLowerCase().replace(/[\s_]+/g, "-"));
}

/** Takes a decimal point or comma. A percentage is a share of 1. */
export function labelNumber(cell: string): number | undefined {
  const [, digits, percent] = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s*(%?)$/i.exec(cell) ?? [];
  return digits === undefined ? undefined : Number(digits.replace(",", ".")) / (percent ? 100 : 1);
}

export function isLabel(cell: string): boolean {
  return labelWord(cell) !== undefined || labelNumber(cell) !== undefined;
}

/** The top of the scale, or undefined where the numbers could be on several, or could be class numbers. */
export function guessMaxScore(numbers: readonly number[]): number | undefined {
  const largest = numbers.reduce((a, b) => Math.max(a, b), 0);
  if (largest <= 1) return 1;
  const fivePoint = largest <= 5 && (largest > 4 || (largest > 3 && !numbers.every(Number.isInteger)));
  return fivePoint ? 5 : undefined;
}
