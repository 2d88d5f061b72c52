/** How many of the ascending `values` are below `bound`. */
export function countBelow(values: ArrayLike<number>, bound: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Matches a sticky pattern at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Finds closing marks. It remembers each answer, so that many marks left open cost one scan, not one each. */
export class Closers {
  private readonly found = new Map<string | RegExp, { from: number; at: number }>();
  private braces: Map<number, number> | undefined;

  constructor(private readonly text: string) {}

  /** Where `mark`, a string or a global pattern, next starts; Infinity if nowhere. */
  next(mark: string | RegExp, from: number): number {
    const known = this.found.get(mark);
    if (known && known.from <= from && from <= known.at) return known.at;
    const index =
      typeof mark === "string" ? this.text.indexOf(mark, from) : (matchAt(mark, this.text, from)?.index ?? -1);
    const at = index < 0 ? Infinity : index;
    this.found.set(mark, { from, at });
    return at;
  }

  /** Where the `}` is that balances the `{` at `open`; Infinity if nowhere. */
  brace(open: number): number {
    if (!this.braces) {
      this.braces = new Map();
      const unclosed: number[] = [];
      for (const { 0: brace, index } of this.text.matchAll(/[{}]/g)) {
        if (brace === "{") unclosed.push(index);
        else if (unclosed.length > 0) this.braces.set(unclosed.pop()!, index);
      }
    }
    return this.braces.get(open) ?? Infinity;
  }
}
