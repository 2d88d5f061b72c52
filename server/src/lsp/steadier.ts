import type { Diagnostic } from "vscode-languageserver/node";
import type { Span } from "../prose/types";
import type { Buffers, OpenBuffer } from "./buffers";
import { changeBetween, overlaps, stretched, touches } from "./changes";

export interface Mark extends Span {
  readonly finding: string;
  readonly diagnostic: Diagnostic;
}

/** The sentence under the caret counts as being typed for this long after a keystroke. */
const SETTLE_MS = 1500;

/**
 * A half-typed word can make or break a match at every keystroke. So the sentence being typed keeps the mark that it
 * had, or stays without one, until the writer pauses or moves on.
 */
export class Steadier {
  private readonly shown = new WeakMap<OpenBuffer, { source: string; marks: readonly Mark[] }>();
  private typingIn?: OpenBuffer;
  private timer?: NodeJS.Timeout;

  constructor(buffers: Buffers, onSettled: () => void) {
    buffers.onDidChange(({ file, change }) => {
      if (change !== "edited") return;
      this.typingIn = buffers.of(file);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.typingIn = undefined;
        onSettled();
      }, SETTLE_MS);
    });
  }

  /** The diagnostics to show, given the marks that the buffer's present text deserves. */
  steady(buffer: OpenBuffer, fresh: readonly Mark[]): Diagnostic[] {
    const marks = buffer === this.typingIn ? this.holdAtCaret(buffer, fresh) : fresh;
    this.shown.set(buffer, { source: buffer.document.getText(), marks });
    return marks.map(({ diagnostic }) => diagnostic);
  }

  private holdAtCaret(buffer: OpenBuffer, fresh: readonly Mark[]): readonly Mark[] {
    const { document, caret } = buffer;
    const shown = this.shown.get(buffer);
    if (!shown || caret === undefined) return fresh;
    const findingsAtCaret = (marks: readonly Mark[]): Set<string> =>
      new Set(marks.filter((mark) => touches(mark, { start: caret, end: caret })).map(({ finding }) => finding));

    const change = changeBetween(shown.source, document.getText());
    const before = shown.marks.map((mark): Mark => {
      const span = stretched(mark, change);
      const range = { start: document.positionAt(span.start), end: document.positionAt(span.end) };
      return { ...mark, ...span, diagnostic: { ...mark.diagnostic, range } };
    });
    const unsettled = new Set([...findingsAtCaret(before), ...findingsAtCaret(fresh)]);
    const held = before.filter(({ finding }) => unsettled.has(finding));
    const settled = fresh.filter((mark) => !unsettled.has(mark.finding) && !held.some((old) => overlaps(old, mark)));
    return [...held, ...settled].sort((a, b) => a.start - b.start);
  }
}
