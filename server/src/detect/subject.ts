import type { Section } from "../prose/types";
import type { Page } from "./corpus";
import { namesMissingFrom } from "./facts";
import { sentenceAt, sentencesIn, textIn, type Place, type Stretch } from "./places";
import { termsOf, without } from "./words";

/** The name that an item defines: "`timeout`: how long..." or "Timeout - how long...". */
const LEADING_TERM = /^(?:`[^`]+`|[^\s:]+(?: [^\s:]+)?(?=:| [-–—] ))/;

/** In characters of source. */
const CLOSE_BY = 2000;

/** The sections around the place, the innermost first. */
export function sectionsAround(place: Place): Section[] {
  const { sections } = place.page.text;
  const around: Section[] = [];
  for (let section = sections[sentenceAt(place).section]; section; section = sections[section.parent]) {
    around.push(section);
  }
  return around;
}

export function leadingTermOf(text: string): string | undefined {
  return LEADING_TERM.exec(text)?.[0];
}

/** The term that starts the place's list item, unless the place is that start. */
export function entryTermOf(place: Place): string | undefined {
  const { container, block } = sentenceAt(place);
  if (container !== "item") return undefined;
  const { sentences } = place.page.text;
  let first = place.index;
  while (sentences[first - 1]?.block.start === block.start) first--;
  return first === place.index ? undefined : leadingTermOf(sentences[first]!.text);
}

/** The file's name less its extension, or its folder's name if it is the folder's index. */
export function titleOf({ name }: Page): string {
  return name.replace(/(?:\/(?:index|readme))?(?:\.\w+)+$/i, "").replace(/^.*\//, "");
}

/** What the text at the place is about: the terms of its headings, its page's name and its list item. */
export function subjectAt(place: Place): Set<string> {
  return termsOf(
    [titleOf(place.page), entryTermOf(place) ?? "", ...sectionsAround(place).map(({ title }) => title)].join(" "),
  );
}

/** True if `text` has a term that `otherText` lacks, and that term is its own subject and not the other's. */
export function namesOwnSubject(text: string, place: Place, otherText: string, otherPlace: Place): boolean {
  const own = new Set(without(subjectAt(place), subjectAt(otherPlace)));
  return without(termsOf(text), termsOf(otherText)).some((term) => own.has(term));
}

/** True if a name that only this stretch has comes again close by, as in the example that it explains. */
export function namesLocalThing(own: Stretch, other: Stretch): boolean {
  const sourceAround = (stretch: Stretch): string => {
    const [{ source }, sentences] = [stretch.page.text, sentencesIn(stretch)];
    const [{ start }, { end }, section] = [sentences[0]!, sentences.at(-1), sectionsAround(stretch)[0]];
    const first = Math.max(section?.start ?? 0, start - CLOSE_BY);
    return `${source.slice(first, start)} ${source.slice(end, Math.min(section?.end ?? Infinity, end + CLOSE_BY))}`;
  };
  const names = termsOf(namesMissingFrom(textIn(other), textIn(own)).join(" "));
  if (names.size === 0) return false;
  const [here, there] = [termsOf(sourceAround(own)), termsOf(`${textIn(other)} ${sourceAround(other)}`)];
  return without(names, there).some((term) => here.has(term));
}
