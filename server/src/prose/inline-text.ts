import { iconFor, raised, STRUCK } from "./notation";
import { countBelow } from "./search";
import { LINE_BREAK } from "./sentences";
import type { Mark, MarkKind, Span } from "./types";

interface Piece extends Span {
  /** Whether each character stands at its own place in the source. If not, each stands for the whole span. */
  readonly isVerbatim: boolean;
  /** The span with the markup that opens before it and closes after it. */
  readonly outerStart: number;
  outerEnd: number;
}

/** Notation that stands before `value[at]`, and goes with the character at `owner`. */
interface Insertion {
  readonly at: number;
  readonly owner: number;
  readonly text: string;
}

export type Notation = "struck" | "raised";

/** The text of one block without its markup, with the way back to the source. Pieces are added in source order. */
export class InlineText {
  value = "";
  /** The last character that is not white space. */
  lastCharacter = "";
  readonly marks: Mark[] = [];
  /** Prose inside its markup that is no part of its sentences, such as a footnote's. */
  readonly asides: InlineText[] = [];
  private readonly struck: Span[] = [];
  private readonly icons: Insertion[] = [];
  private readonly notationStarts: Partial<Record<Notation, number>> = {};
  private readonly pieces: Piece[] = [];
  private readonly offsets: number[] = [];
  private opening = Infinity;

  get isEmpty(): boolean {
    return this.pieces.length === 0;
  }

  /** Adds the words that stand for a stretch of source. Backticks are kept for code, so stray ones become quotes. */
  add(words: string, start: number, end = start + words.length): void {
    this.push(words.includes("`") ? words.replaceAll("`", "'") : words, start, end);
  }

  /** Adds inline code. `codeStart` is its place inside the markup, if it stands there verbatim. */
  addCode(code: string, start: number, end: number, codeStart?: number): void {
    const trimmed = code.trim().replaceAll("`", "'");
    if (trimmed === "") return;
    if (codeStart === undefined) return this.push(`\`${trimmed}\``, start, end);
    const from = codeStart + code.length - code.trimStart().length;
    this.push("`", start, from);
    this.push(trimmed, from, from + trimmed.length);
    this.push("`", from + trimmed.length, end);
  }

  /** Adds a value that a template fills in. It reads as code, so that two different variables never match. */
  addVariable(name: string, start: number, end: number): void {
    this.addCode(`{${name.trim()}}`, start, end);
  }

  /** Inside a sentence an image is a word, as in "click ![trash]". At a sentence's edge it only goes along with it. */
  addImage(source: string, start: number, end: number): void {
    this.mark("image", start, end);
    this.icons.push({ at: this.value.length, owner: this.value.length, text: iconFor(source) });
  }

  addLineBreak(start: number, end: number): void {
    this.mark("lineBreak", start, end);
    this.push(LINE_BREAK, start, end);
  }

  /** Notes what stands here besides words. It adds nothing to the text. */
  mark(kind: MarkKind, start: number, end: number, words?: Span, target?: Span): void {
    this.marks.push({ kind, start, end, words, target });
  }

  /** Notes markup, such as the start of emphasis, that belongs to the words after it. */
  open(start: number): void {
    this.opening = Math.min(this.opening, start);
  }

  /** Notes markup that belongs to the words before it. */
  close(end: number): void {
    const last = this.pieces.at(-1);
    if (this.opening !== Infinity) this.opening = Infinity;
    else if (last) last.outerEnd = end;
  }

  beginNotation(notation: Notation): void {
    this.notationStarts[notation] ??= this.value.length;
  }

  endNotation(notation: Notation): void {
    const [start, { value }] = [this.notationStarts[notation], this];
    this.notationStarts[notation] = undefined;
    if (start === undefined) return;
    if (notation === "struck") this.struck.push({ start, end: value.length });
    else if (/\S/.test(value.charAt(start - 1))) this.value = value.slice(0, start) + raised(value.slice(start));
  }

  /** A stretch of `value`, with its icons, and its struck-out words between their marks. */
  textOf(place: Span): string {
    let [text, done] = ["", place.start];
    for (const insertion of this.insertionsIn(place)) {
      text += this.value.slice(done, insertion.at) + insertion.text;
      done = insertion.at;
    }
    return text + this.value.slice(done, place.end);
  }

  /** For each code unit of `textOf(place)`, its offset in `value`. A mark has that of the character that it encloses. */
  offsetsOf(place: Span): number[] {
    const marks = this.insertionsIn(place).flatMap(({ owner, text }) => Array.from(text, () => owner));
    const own = Array.from({ length: place.end - place.start }, (_, at) => place.start + at);
    return [...own, ...marks].sort((a, b) => a - b);
  }

  /** The source of a stretch of `value` that is not empty. */
  sourceOf({ start, end }: Span, markup: "with markup" | "bare"): Span {
    const firstIndex = countBelow(this.offsets, start + 1) - 1;
    const lastIndex = countBelow(this.offsets, end) - 1;
    const first = this.pieces[firstIndex]!;
    const last = this.pieces[lastIndex]!;
    const skipped = start - this.offsets[firstIndex]!;
    const left = (this.offsets[lastIndex + 1] ?? this.value.length) - end;
    const isOuter = markup === "with markup";
    return {
      start: isOuter && skipped === 0 ? first.outerStart : first.start + (first.isVerbatim ? skipped : 0),
      end: isOuter && left === 0 ? last.outerEnd : last.end - (last.isVerbatim ? left : 0),
    };
  }

  private insertionsIn(place: Span): Insertion[] {
    const marks = this.struckIn(place).flatMap(({ start, end }) => [
      { at: start, owner: start, text: STRUCK },
      { at: end, owner: end - 1, text: STRUCK },
    ]);
    const icons = this.icons.filter(({ at }) => place.start < at && at < place.end);
    return [...marks, ...icons].sort((a, b) => a.at - b.at);
  }

  /** Without white space or a final stop at their ends, so that it makes no difference whether the marks enclose those. */
  private struckIn(place: Span): Span[] {
    const struck =
      this.struck.length > 0 ? this.struck.filter(({ start, end }) => start < place.end && place.start < end) : [];
    return struck.flatMap((whole) => {
      const [from, to] = [Math.max(whole.start, place.start), Math.min(whole.end, place.end)];
      const words = this.value.slice(from, to);
      const start = to - words.trimStart().length;
      const end = from + words.trimEnd().replace(/[.:!?。]$/, "").length;
      return start < end ? { start, end } : [];
    });
  }

  private push(text: string, start: number, end: number): void {
    const visible = text.trimEnd();
    if (text === "" || (visible === "" && this.isEmpty)) return;
    const outerStart = Math.min(start, this.opening);
    this.offsets.push(this.value.length);
    this.pieces.push({ start, end, isVerbatim: text.length === end - start, outerStart, outerEnd: end });
    this.value += text;
    this.lastCharacter = visible.at(-1) ?? this.lastCharacter;
    this.opening = Infinity;
  }
}
