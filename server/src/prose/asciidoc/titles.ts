import { restOf, type Line } from "../lines";

export interface TitleLines {
  readonly level: number;
  readonly words: Line;
  /** How many lines it takes. */
  readonly length: number;
}

const PREFIX = /^(={1,6}|#{1,6})[ \t]+(?=\S)/;
const UNDERLINE = /^([-=~^+])\1+$/;
const LEVELS = "=-~^+";

/**
 * An underline is about as long as its title, which tells it from the start of a block. Asciidoctor allows one character
 * more or less. The older AsciiDoc allows two, which is trusted once a document has shown that it underlines.
 */
export function titleAt(lines: readonly Line[], index: number, underlines: boolean): TitleLines | undefined {
  const [line, next] = [lines[index]!, lines[index + 1]];
  if (line.indent > 0) return undefined;
  const prefix = PREFIX.exec(line.text)?.[1];
  if (prefix) return { level: prefix.length, words: restOf(line, prefix.length), length: 1 };
  if (next?.indent !== 0 || !UNDERLINE.test(next.text) || !/^(?!\.).*[\p{L}\p{N}]/u.test(line.text)) return undefined;
  const fits = Math.abs([...line.text].length - next.text.length) <= (underlines ? 2 : 1);
  return fits ? { level: LEVELS.indexOf(next.text[0]!) + 1, words: line, length: 2 } : undefined;
}
