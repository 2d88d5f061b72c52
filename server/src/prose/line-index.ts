import { countBelow } from "./search";

/** Zero-based, in UTF-16 code units. */
interface Position {
  readonly line: number;
  readonly character: number;
}

/** Converts between offsets and positions in a text whose lines end in LF, CRLF or CR. */
export class LineIndex {
  /** The text's first line end, which inserted text should use. */
  readonly lineEnd: string;
  private readonly starts: Int32Array;

  constructor(private readonly source: string) {
    this.lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? "\n";
    const starts = [0];
    for (const lineEnd = /\r\n?|\n/g; lineEnd.test(source);) starts.push(lineEnd.lastIndex);
    this.starts = new Int32Array(starts);
  }

  positionAt(offset: number): Position {
    const inside = Math.max(0, Math.min(offset, this.source.length));
    const line = countBelow(this.starts, inside + 1) - 1;
    return { line, character: Math.min(inside, this.endOfLine(line)) - this.starts[line]! };
  }

  /** A position past the end of its line means that end, as in LSP. */
  offsetAt({ line, character }: Position): number {
    const start = this.starts[line];
    if (start === undefined) return line < 0 ? 0 : this.source.length;
    return Math.min(start + Math.max(0, character), this.endOfLine(line));
  }

  private endOfLine(line: number): number {
    const next = this.starts[line + 1];
    if (next === undefined) return this.source.length;
    return this.source[next - 1] === "\n" && this.source[next - 2] === "\r" ? next - 2 : next - 1;
  }
}
