import { groupBy } from "../collections";
import type { Page } from "../index/page";
import { linesOfSample, type CodeLine } from "../prose";
import { likenessOf, piecesOf } from "../text";

/** The index of a code sample in a page. */
export interface SamplePlace {
  readonly page: Page;
  readonly number: number;
}

export interface SampleEdit {
  readonly before: SamplePlace;
  readonly after: SamplePlace;
}

export interface SampleRevision {
  readonly edits: readonly SampleEdit[];
  /** The numbers of the samples that are neither in the reference nor edits. */
  readonly added: ReadonlySet<number>;
}

/** From this likeness, one sample is an edit of another. */
const MIN_LIKENESS = 0.6;
/** Each removed sample is compared with this many added ones around its place. */
const MAX_COMPARED = 20;

export function linesAt({ page, number }: SamplePlace): CodeLine[] {
  const { source, samples } = page.document();
  return linesOfSample(source, samples[number]!);
}

function titleAt({ page, number }: SamplePlace): string | undefined {
  return page.headings[page.samples[number]!.section]?.title;
}

/** Those that the other page lacks. Of several copies, those under the same heading are taken for the same. */
function looseSamples(own: Page, other: Page): SamplePlace[] {
  const all = (page: Page): SamplePlace[] => page.samples.map((_, number) => ({ page, number }));
  const keyAt = ({ page, number }: SamplePlace): number => page.samples[number]!.key;
  let [loose, others] = [all(own), all(other)];
  for (const keyOf of [(place: SamplePlace): string => `${keyAt(place)} ${titleAt(place)}`, keyAt]) {
    const counterparts = groupBy<unknown, SamplePlace>(others, keyOf);
    loose = loose.filter((place) => !counterparts.get(keyOf(place))?.shift());
    others = [...counterparts.values()].flat();
  }
  return loose;
}

export function sampleRevisionOf(reference: Page, page: Page): SampleRevision {
  const [removed, added] = [looseSamples(reference, page), looseSamples(page, reference)];
  const wordsAt = (place: SamplePlace): Set<string> => new Set(linesAt(place).flatMap(({ text }) => piecesOf(text)));
  const vocabularies = removed.length > 0 ? added.map(wordsAt) : [];
  const offers = (added.length > 0 ? removed : []).flatMap((before, rank) => {
    const [words, first] = [
      wordsAt(before),
      Math.max(0, Math.round((rank * added.length) / removed.length) - MAX_COMPARED / 2),
    ];
    return added
      .slice(first, first + MAX_COMPARED)
      .map((after, at) => ({ before, after, likeness: likenessOf(words, vocabularies[first + at]!) }));
  });
  const [edits, taken] = [[] as SampleEdit[], new Set<SamplePlace>()];
  for (const { before, after, likeness } of offers.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness < MIN_LIKENESS || taken.has(before) || taken.has(after)) continue;
    taken.add(before).add(after);
    edits.push({ before, after });
  }
  return { edits, added: new Set(added.flatMap((place) => (taken.has(place) ? [] : place.number))) };
}
