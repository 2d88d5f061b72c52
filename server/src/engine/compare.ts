import { sumOf } from "../collections";
import { InputError } from "../errors";
import { rowsOf, scanNear } from "../model/hamming";
import type { Explanation, Label, Model } from "../model/types";
import { countWords, sentencesOf } from "../prose";
import type { Format } from "../prose/types";
import { verdictOn } from "../rules/verdict";
import type { Comparison } from "./types";

type Row = Comparison["rows"][number];

interface Link {
  readonly to: number;
  readonly explanation: Explanation;
}

const MOST_SENTENCES = 500;
/** How many of its nearest partners the judge may turn down before a sentence is left alone. */
const ATTEMPTS = 2;

function sideOf(text: string, format: Format): string[] {
  const sentences = sentencesOf(text, format);
  if (sentences.length === 0) throw new InputError("There is nothing to compare: one of the texts is empty.");
  if (sentences.length > MOST_SENTENCES) {
    throw new InputError(`A text to compare has ${sentences.length} sentences, and the limit is ${MOST_SENTENCES}.`);
  }
  return sentences;
}

/** The Siamese model's attention and alignment, with the verdict that the findings go by. */
function explain(model: Model, a: string, b: string): Explanation {
  return { ...model.explain(a, b), ...verdictOn(model, [a, b]) };
}

/** Pairs sentences off, nearest first and in any order, by index in `a`. The nearest pair of all is always kept. */
function linksOf(model: Model, a: readonly string[], b: readonly string[]): Map<number, Link> {
  const pairs: { from: number; to: number; cosine: number }[] = [];
  scanNear(
    rowsOf(model.width, model.embed(a)),
    a.map((_, row) => ({ row, end: b.length })),
    rowsOf(model.width, model.embed(b)),
    { hamming: model.width, cosine: -Infinity },
    (from, to, cosine) => pairs.push({ from, to, cosine }),
  );
  pairs.sort((x, y) => y.cosine - x.cosine);

  const links = new Map<number, Link>();
  const taken = new Set<number>();
  const attempts = a.map(() => 0);
  for (const { from, to } of pairs) {
    if (links.has(from) || taken.has(to) || attempts[from]!++ >= ATTEMPTS) continue;
    const explanation = explain(model, a[from]!, b[to]!);
    if (explanation.label === "different" && links.size > 0) continue;
    links.set(from, { to, explanation });
    taken.add(to);
  }
  return links;
}

/** In the order of `a`. A sentence that only `b` has follows the sentence before it in `b`. */
function rowsFor(a: readonly string[], b: readonly string[], links: ReadonlyMap<number, Link>): Row[] {
  const taken = new Set([...links.values()].map(({ to }) => to));
  const loneFrom = (start: number): Row[] => {
    const rows: Row[] = [];
    for (let at = start; at < b.length && !taken.has(at); at++) rows.push({ b: b[at] });
    return rows;
  };
  const rest = a.flatMap((text, from): Row[] => {
    const link = links.get(from);
    return link ? [{ a: text, b: b[link.to], explanation: link.explanation }, ...loneFrom(link.to + 1)] : [{ a: text }];
  });
  return [...loneFrom(0), ...rest];
}

function labelOf(rows: readonly Row[]): Label {
  const labels = new Set(rows.map(({ explanation }) => explanation?.label));
  if (labels.has("conflict")) return "conflict";
  if (labels.has("same") && labels.size === 1) return "same";
  if (labels.has("same") || labels.has("overlap")) return "overlap";
  return labels.has("parallel") ? "parallel" : "different";
}

/** Aligns two texts sentence by sentence. The score is the mean over the rows, by length; a lone sentence scores 0. */
export function compare(model: Model, a: string, b: string, format: Format = "markdown"): Comparison {
  const [left, right] = [sideOf(a, format), sideOf(b, format)];
  const rows = rowsFor(left, right, linksOf(model, left, right));
  const weightOf = (row: Row): number => Math.max(1, countWords(row.a ?? "") + countWords(row.b ?? ""));
  const total = sumOf(rows, weightOf);
  const score = sumOf(rows, (row) => (weightOf(row) / total) * (row.explanation?.probabilities.same ?? 0));
  return { score, label: labelOf(rows), rows };
}
