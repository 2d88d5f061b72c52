import type { Page } from "./page";

/** Two versions of a page, which have the same runs before `start`, and from `oldEnd` and `end` on. */
export interface PageChange {
  readonly old: Page | undefined;
  readonly page: Page | undefined;
  readonly start: number;
  readonly oldEnd: number;
  readonly end: number;
}

/** All that a rule can learn of a sentence without leaving its run. */
function areAlike(old: Page, a: number, page: Page, b: number): boolean {
  const startsRun = !old.inOneRun(a - 1, a);
  const surroundings = (own: Page, index: number): string =>
    JSON.stringify(own.headingsAt(index).map(({ title, level, isCode }) => [title, level, isCode]));
  const [one, other] = [old.alternativeAt(a), page.alternativeAt(b)];
  return (
    old.spellingAt(a) === page.spellingAt(b) &&
    old.linksKeyAt(a) === page.linksKeyAt(b) &&
    old.containerAt(a) === page.containerAt(b) &&
    old.inOneBlock(a - 1, a) === page.inOneBlock(b - 1, b) &&
    one?.set === other?.set &&
    one?.option === other?.option &&
    startsRun === !page.inOneRun(b - 1, b) &&
    (!startsRun || surroundings(old, a) === surroundings(page, b))
  );
}

export function changeBetween(old: Page | undefined, page: Page | undefined): PageChange {
  let [start, oldEnd, end] = [0, old?.length ?? 0, page?.length ?? 0];
  if (old && page) {
    while (start < Math.min(oldEnd, end) && areAlike(old, start, page, start)) start++;
    while (old.inOneRun(start - 1, start) || page.inOneRun(start - 1, start)) start--;
    while (start < Math.min(oldEnd, end) && areAlike(old, oldEnd - 1, page, end - 1))
      [oldEnd, end] = [oldEnd - 1, end - 1];
    while (old.inOneRun(oldEnd - 1, oldEnd) || page.inOneRun(end - 1, end)) [oldEnd, end] = [oldEnd + 1, end + 1];
  }
  return { old, page, start, oldEnd, end };
}
