import { Random } from "../server/src/train/random";

const RESAMPLES = 1000;

export function mean(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0) / values.length;
}

/** The statistic, and half the width of its 95% bootstrap interval. */
export function withInterval<Row>(rows: readonly Row[], statistic: (rows: readonly Row[]) => number): string {
  const random = new Random(1);
  const values = Array.from({ length: RESAMPLES }, () => statistic(rows.map(() => random.pick(rows))));
  values.sort((a, b) => a - b);
  const width = values[0.975 * RESAMPLES]! - values[0.025 * RESAMPLES]!;
  return `${statistic(rows).toFixed(3)} ± ${(width / 2).toFixed(3)}`;
}

export function share(count: number, total: number): string {
  return total === 0 ? "–" : `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;
}

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const rule = header.map((_, column) => (column === 0 ? "---" : "--:"));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
