// A code sample that was copied with the text around it, and now differs in one value.
import { append, groupBy } from "../../collections";
import type { Page } from "../../index/page";
import { valuesIn, type SampleFacts } from "../../index/samples";
import type { Statement } from "../../index/statements";
import { NONE } from "../../index/table";
import type { Reader } from "../../passages/reader";
import { linesAt, type SamplePlace } from "../../passages/sampleEdits";
import type { CodeLine } from "../../prose";
import { maskDigits, mentionsIn, termsOf } from "../../text";
import { occurrenceInSource, type Draft, type DraftOccurrence } from "../rule";
import { areSetApart, leadInBefore, type Setting } from "../setting";
import { inEachZone, livingPages, reaching } from "./draft";

interface Copy extends SamplePlace, Pick<SampleFacts, "key" | "shape"> {}

interface Sample extends Copy, Setting {
  readonly next: number;
}

/** More copies than this are a template, which each page fills in. */
const MAX_COPIES = 4;

function differ(copies: readonly Copy[]): boolean {
  return copies.some(({ key }) => key !== copies[0]!.key);
}

/** The sentence before a sample, if that stands elsewhere too. */
function leadInOf(page: Page, number: number, { statements, criteria }: Reader): Statement {
  const { next } = page.samples[number]!;
  const leadIn = next > 0 && page.samples[number - 1]?.next !== next ? page.statementAt(next - 1) : NONE;
  return statements.copiesOf(leadIn) > 1 && statements.wordsIn(leadIn) >= criteria.minimumWords ? leadIn : NONE;
}

/** The pages that could have a copy of a sample of the wanted ones. Nothing stands for all. */
function pagesAlike(wanted: ReadonlySet<Page>, reader: Reader): Set<Page> | undefined {
  if ([...wanted].some(({ samples }) => samples.some(({ unversioned }) => unversioned))) return undefined;
  const leadIns = new Set([...wanted].flatMap((page) => page.samples.map((_, at) => leadInOf(page, at, reader))));
  return new Set([...leadIns].flatMap((leadIn) => reader.placesOf(leadIn)).map(({ page }) => page));
}

/** Those of one shape after one sentence, and those that differ in a version alone, wherever they stand. */
function alikeIn(pages: readonly Page[], reader: Reader): Copy[][] {
  const [byLeadIn, versions] = [new Map<number, Copy[]>(), new Map<number, Copy[]>()];
  for (const page of pages) {
    page.samples.forEach(({ key, shape, unversioned }, number) => {
      const leadIn = leadInOf(page, number, reader);
      if (leadIn !== NONE) append(byLeadIn, leadIn, { page, number, key, shape });
      if (unversioned) append(versions, unversioned, { page, number, key, shape });
    });
  }
  const byShape = (copies: Copy[]): Copy[][] => [...groupBy(copies, ({ shape }) => shape).values()].filter(differ);
  return [...[...byLeadIn.values()].filter(differ).flatMap(byShape), ...[...versions.values()].filter(differ)];
}

function sampleAt(copy: Copy): Sample {
  const { page, number } = copy;
  const { next, section, alternative } = page.samples[number]!;
  return { ...copy, next, headings: page.headingsOf(section), alternative, leadIn: leadInBefore(page, next) };
}

const lines = new WeakMap<Page, Map<number, CodeLine[]>>();

/** Remembered, since a page must be unpacked for them. */
function linesOf(place: SamplePlace): CodeLine[] {
  const own = lines.get(place.page) ?? new Map<number, CodeLine[]>();
  lines.set(place.page, own.set(place.number, own.get(place.number) ?? linesAt(place)));
  return own.get(place.number)!;
}

/** The one line in which the two differ, if they differ in one value alone. */
function differenceBetween(a: Sample, b: Sample): { at: number; values: [string, string] } | undefined {
  const [one, other] = [linesOf(a), linesOf(b)];
  const changes = one.flatMap((line, at) => {
    const others = valuesIn(other[at]?.text ?? "");
    return valuesIn(line.text).flatMap((value, nth) =>
      value === others[nth] ? [] : { at, values: [value, others[nth] ?? ""] as [string, string] },
    );
  });
  return new Set(changes.map(({ values }) => values.join("\n"))).size === 1 ? changes[0] : undefined;
}

function isMentionedBeside({ page, next }: Sample, value: string): boolean {
  const mentions = (at: number): boolean => at >= 0 && at < page.length && mentionsIn(page.textAt(at))(value);
  return mentions(next - 1) || mentions(next) || valuesIn(page.name).includes(value);
}

function disputeIn(places: readonly Copy[]): DraftOccurrence[][] {
  if (places.length > MAX_COPIES || new Set(places.map(({ key }) => key)).size !== 2) return [];
  const samples = places.map(sampleAt);
  const [a, b] = [samples[0]!, samples.find(({ key }) => key !== samples[0]!.key)!];
  // A page that has both shows a change.
  if (samples.some(({ page, key }) => samples.some((other) => other.page === page && other.key !== key))) return [];
  const difference = differenceBetween(a, b);
  if (!difference || new Set(difference.values.map(maskDigits)).size > 1) return [];
  if (areSetApart(a, b, termsOf(linesOf(a)[difference.at]!.text))) return [];
  // A page that speaks of its own sample's value, or is named after it, has chosen it.
  if ([a, b].every((sample, side) => isMentionedBeside(sample, difference.values[side]!))) return [];
  const occurrenceOf = (sample: Sample): DraftOccurrence => {
    const [line, against] = [sample, sample.key === a.key ? b : a].map((one) => linesOf(one)[difference.at]!);
    const span = { ...line!, section: sample.page.samples[sample.number]!.section, isCode: true };
    return occurrenceInSource({ page: sample.page, index: sample.next }, "copy", span, line!.text, against!.text);
  };
  return [samples.map(occurrenceOf)];
}

export function checkSamples(reader: Reader, wanted?: ReadonlySet<Page>): Draft[] {
  const groups = alikeIn(livingPages(reader, wanted && pagesAlike(wanted, reader)), reader);
  return reaching(groups, wanted).flatMap((places) => inEachZone(places, reader, disputeIn));
}
