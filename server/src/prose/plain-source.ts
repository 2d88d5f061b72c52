import { countBelow } from "./search";
import type { Span } from "./types";

/** The text that a format reads, with the way back to the file's own. */
export interface Source {
  /** It has LF line ends and no BOM. */
  readonly text: string;
  originalOffset(offset: number): number;
  originalSpan(span: Span): Span;
  cellAt?(offset: number): number;
}

export class PlainSource implements Source {
  readonly text: string;
  private readonly bomLength: number;
  /** The offsets in `text` of the line feeds that lost a carriage return. */
  private readonly shortened: number[] = [];

  constructor(source: string) {
    this.bomLength = source.startsWith("\uFEFF") ? 1 : 0;
    this.text = source.slice(this.bomLength).replace(/\r\n?/g, (lineEnd, offset: number) => {
      if (lineEnd.length === 2) this.shortened.push(offset - this.shortened.length);
      return "\n";
    });
  }

  originalOffset(offset: number): number {
    return offset + this.bomLength + countBelow(this.shortened, offset);
  }

  originalSpan({ start, end }: Span): Span {
    return { start: this.originalOffset(start), end: this.originalOffset(end) };
  }
}
