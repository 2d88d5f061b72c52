// What the verifier is told of a sentence.
import { textAt, type Place } from "../index/places";
import type { Side } from "../model/types";
import { english } from "../text";
import { titleOf } from "./subject";

const MAX_TITLE_WORDS = 5;

export function leansBack(place: Place): boolean {
  return english.pointsBack.test(textAt(place));
}

export function headingOf(titles: readonly string[]): string {
  return titles.map((title) => title.split(/\s+/, MAX_TITLE_WORDS).join(" ")).join(" > ");
}

/** With the page's title and the nearest heading, and the sentence before if it points back. */
export function inContext(place: Place): Required<Side> {
  const { page, index } = place;
  const [[first], [nearest]] = [page.headings, page.headingsAt(index)];
  const own = first?.level === 1 ? first : undefined;
  const titles = [
    own?.title ?? titleOf(page).replace(/[-_]+/g, " "),
    ...(nearest && nearest !== own ? [nearest.title] : []),
  ];
  return {
    text: textAt(place),
    heading: headingOf(titles),
    before: leansBack(place) && page.inOneRun(index - 1, index) ? page.textAt(index - 1) : "",
  };
}

/** Context makes a pair half as dear again, so only a sentence that leans on it gets it. */
export function sideAt(place: Place): Side {
  return leansBack(place) ? inContext(place) : { text: textAt(place) };
}
