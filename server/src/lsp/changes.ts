import type { Span } from "../prose/types";

/** The one stretch outside which two versions of a text agree. */
export interface Change {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

export function changeBetween(before: string, after: string): Change {
  if (before === after) return { start: Infinity, oldEnd: Infinity, newEnd: Infinity };
  let start = 0;
  let oldEnd = before.length;
  let newEnd = after.length;
  while (start < oldEnd && start < newEnd && before[start] === after[start]) start++;
  while (start < oldEnd && start < newEnd && before[oldEnd - 1] === after[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  return { start, oldEnd, newEnd };
}

/** Where the span's text stands after the change, unless the change reached into it. */
export function moved({ start, end }: Span, change: Change): Span | undefined {
  if (end <= change.start) return { start, end };
  const shift = change.newEnd - change.oldEnd;
  return start >= change.oldEnd ? { start: start + shift, end: end + shift } : undefined;
}

/** Like `moved`, but a span that the change reached into grows or shrinks with it. */
export function stretched(span: Span, change: Change): Span {
  const end = Math.max(span.end, change.oldEnd) + change.newEnd - change.oldEnd;
  return moved(span, change) ?? { start: Math.min(span.start, change.start), end };
}

/** Ends count, so that a cursor just after a sentence is still on it. */
export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
