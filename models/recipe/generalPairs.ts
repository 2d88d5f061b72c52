// Public pairs in everyday English, from which the judge learns words that mean the same or the opposite.
import type { Label } from "../../server/src/model/types";
import { readTable, type TextExample } from "./data";

const INFERENCE: Record<string, Label[]> = {
  entailment: ["same", "overlap"],
  neutral: ["different"],
  contradiction: ["conflict", "parallel"],
};
const LABELS_BY_SET: Record<string, Record<string, Label[]>> = {
  multinli: INFERENCE,
  wanli: INFERENCE,
  "nli-new-protocols": INFERENCE,
  "nli-semi-automatic": INFERENCE,
  cannot: { 1: ["same"], 0: ["conflict"] },
  onestopenglish: { 1: ["same", "overlap"] },
};
const WEIGHT = 0.5;

export function readGeneralPairs(): TextExample[] {
  return Object.entries(LABELS_BY_SET).flatMap(([set, labels]) =>
    readTable<Record<"a" | "b" | "label", string>>(`public/${set}/train`).flatMap(({ a, b, label }) =>
      labels[label] ? [{ a, b, label: { oneOf: labels[label] }, weight: WEIGHT }] : [],
    ),
  );
}
