import { countBelow } from "../prose/search";
import type { Sentence, Span } from "../prose/types";
import { LONGEST_GAP } from "./alignment";
import type { Page } from "./corpus";
import { occurrenceAt, type Stretch } from "./places";
import type { Occurrence } from "../rules/finding";

/** Two versions of a page, which agree outside these stretches. Both start at the same index. */
export interface PageChange {
  readonly before: Stretch;
  readonly after: Stretch;
}

/** How many of the sentences next to `index` are in its run, and near enough for one passage to hold both. */
function reachFrom({ text: { sentences } }: Page, index: number, way: 1 | -1): number {
  const run = sentences[index]?.run ?? NaN;
  let reach = 0;
  while (reach <= LONGEST_GAP && sentences[index + way * (reach + 1)]?.run === run) reach++;
  return reach;
}

/** The stretches take in the neighbours that a passage could share with what changed. */
export function changeBetween(old: Page, page: Page): PageChange {
  const [a, b] = [old.text.sentences, page.text.sentences];
  const shift = page.text.source.length - old.text.source.length;
  const agree = (one: Sentence, other: Sentence, by: number): boolean =>
    one.start + by === other.start && one.end + by === other.end && one.text === other.text;
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && agree(a[head]!, b[head]!, 0)) head++;
  while (head + tail < most && agree(a.at(-1 - tail)!, b.at(-1 - tail)!, shift)) tail++;

  const index = head - Math.max(reachFrom(old, head, -1), reachFrom(page, head, -1));
  tail -= Math.max(reachFrom(old, a.length - tail - 1, 1), reachFrom(page, b.length - tail - 1, 1));
  return {
    before: { page: old, index, length: a.length - tail - index },
    after: { page, index, length: b.length - tail - index },
  };
}

/** True if a span of whole sentences has one in the stretch, or lies around it. */
export function reaches({ start, end }: Span, { page, index, length }: Stretch): boolean {
  const { sentences } = page.text;
  return end > (sentences[index - 1]?.end ?? -1) && start < (sentences[index + length]?.start ?? Infinity);
}

/** Gives an occurrence that does not reach the change its place in the new version. */
export function moverFor({ before, after }: PageChange): (occurrence: Occurrence) => Occurrence {
  const starts = before.page.text.sentences.map(({ start }) => start);
  const { text } = after.page;
  return (occurrence) => {
    const was = countBelow(starts, occurrence.start);
    const index = was < before.index ? was : was + after.length - before.length;
    const moved = { ...occurrence, ...occurrenceAt({ page: after.page, index }, occurrence.sentences.length) };
    if (!occurrence.spot) return moved;
    const shift = moved.start - occurrence.start;
    const [start, end] = [occurrence.spot.start + shift, occurrence.spot.end + shift];
    const range = { start: text.positionAt(start), end: text.positionAt(end) };
    return { ...moved, spot: { ...occurrence.spot, start, end, range } };
  };
}
