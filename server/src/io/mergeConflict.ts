export interface MergeConflict {
  /** Of the first marker, one-based. */
  readonly line: number;
  /** The text as each branch had it. What it lacked is blank, so that lines keep their numbers. */
  readonly sides: readonly [string, string];
}

type Part = "both" | "ours" | "base" | "theirs";

const PART_AFTER: Readonly<Record<string, Part>> = { "<": "ours", "|": "base", "=": "theirs", ">": "both" };
const MARKER = /^([<|=>])\1{6,}(?: |$)/;

/** Undefined if git has left no conflict in the text. */
export function mergeConflictIn(text: string): MergeConflict | undefined {
  const lines = text.split(/\r\n?|\n/);
  const first = lines.findIndex((line) => MARKER.exec(line)?.[1] === "<");
  if (first < 0) return undefined;
  const side = (wanted: Part): string => {
    let part: Part = "both";
    const kept = lines.map((line) => {
      const marker = MARKER.exec(line)?.[1];
      if (marker) part = PART_AFTER[marker]!;
      return !marker && (part === "both" || part === wanted) ? line : "";
    });
    return kept.join("\n");
  };
  return { line: first + 1, sides: [side("ours"), side("theirs")] };
}
