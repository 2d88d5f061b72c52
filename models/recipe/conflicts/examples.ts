// The pairs from which the conflict networks learn, each where it stands. Real conflicts are rare, so most are made.
import { groupBy } from "../../../server/src/collections";
import { textAt } from "../../../server/src/index/places";
import { identityOf } from "../../../server/src/prose";
import type { Copy } from "../../../server/src/rules/features";
import { isRecord } from "../../../server/src/rules/subject";
import { differenceOf } from "../../../server/src/text";
import { Random } from "../../../server/src/train/random";
import { DEVELOPMENT_SOURCES, readTable, readTableAt, type LabelledRow } from "../data";
import { contradictionsOf } from "../edits";
import { cutDown, moveToNotes } from "../notes";
import { readContrasts, readDrifts, type Contrast } from "../ownData";
import { Site, unpack } from "../sites";

type PlacedRow = Record<"source" | `${"file" | "middle"}_${"a" | "b"}`, string>;
type ReadRow = PlacedRow & { readonly real: string };
type RepeatRow = PlacedRow & Record<"label" | "stock" | "worth", string>;
type WrittenRow = LabelledRow & { readonly file_a: string };

export interface Example {
  /**
   * `found` in a site as it is, a repeat with a fact `changed` at random or `drifted` as a model wrote it, a written
   * sentence `planted`, or one of those in short `notes`. Both sentences of a `written` pair are a model's.
   */
  readonly origin: "found" | "changed" | "drifted" | "planted" | "written" | "notes";
  readonly pair: readonly Copy[];
  readonly isReal: boolean;
}

/** Of the written sentences that are no conflict. */
const HARMLESS_SHARE = 0.3;
const CONTRASTS_PER_SITE = 140;

const driftsOf = readDrifts();

function pairAt(row: PlacedRow, site: Site): Copy[] {
  return [site.at(row.file_a, row.middle_a) ?? [], site.at(row.file_b, row.middle_b) ?? []].flat();
}

function alone(text: string, site: Site): Copy[] {
  return site.pageWith(`note${site.pages.size}.md`, text, [text]);
}

/**
 * It is moved as the made conflicts are, or a short page alone would give those away. But where the words hardly differ,
 * only the places tell that they agree.
 */
function found(row: ReadRow, others: readonly Copy[], site: Site, random: Random): Example[] {
  const [pair, isReal] = [random.shuffled(pairAt(row, site)), row.real === "1"];
  if (pair.length < 2) return [];
  const [a, b] = pair as [Copy, Copy];
  const moved = [moveToNotes(pair, others, site, random), [a, ...alone(textAt(b), site)]];
  const inNotes = [
    ...(a.page === b.page ? [cutDown(pair, site)] : []),
    ...(isReal || !differenceOf(textAt(a), textAt(b)).isLight ? moved : []),
  ];
  return [
    { origin: "found", pair, isReal },
    ...inNotes.map((own): Example => ({ origin: "notes", pair: own, isReal })),
  ];
}

function withSecondAs(text: string, a: Copy, b: Copy, site: Site): Copy[] {
  const edited = site.withText(b, text);
  return [{ ...a, page: a.page === b.page ? edited.page : a.page, copies: Math.max(1, a.copies - 1) }, edited];
}

function drifted(row: RepeatRow, others: readonly Copy[], site: Site, random: Random): Example[] {
  const [a, b] = pairAt(row, site);
  if (!a || !b || isRecord(a.page) || isRecord(b.page)) return [];
  return driftsOf(textAt(a), textAt(b)).flatMap(({ text, label }): Example[] => {
    const [pair, isReal] = [withSecondAs(text, a, b, site), label === "conflict"];
    return [
      { origin: "drifted", pair, isReal },
      { origin: "notes", pair: moveToNotes(pair, others, site, random), isReal },
    ];
  });
}

/** Where the repeat was not worth telling, as between sibling entries, each place may have its own fact. */
function changed(row: RepeatRow, others: readonly Copy[], site: Site, random: Random): Example[] {
  const [a, b] = random.shuffled(pairAt(row, site));
  if (!a || !b || isRecord(a.page) || isRecord(b.page)) return [];
  const isReal = row.worth === "1";
  return contradictionsOf(textAt(b), random, textAt(random.pick(others))).flatMap((text): Example[] => {
    const pair = withSecondAs(text, a, b, site);
    const moved = isReal || row.stock === "1" ? moveToNotes(pair, others, site, random) : [];
    return [
      { origin: "changed", pair, isReal },
      { origin: "notes", pair: moved, isReal },
    ];
  });
}

/** The original stays where it is, and the written sentence gets a page of its own. */
function planted(row: WrittenRow, others: readonly Copy[], site: Site, random: Random): Example[] {
  const page = site.pages.get(row.file_a);
  const places = page ? Array.from({ length: page.length }, (_, index) => ({ page, index, copies: 1 })) : [];
  const a = places.find((place) => identityOf(textAt(place)) === identityOf(row.a));
  if (!a) return [];
  const pair = [a, ...alone(row.b, site)];
  const isReal = row.label === "conflict";
  return [
    { origin: "planted", pair, isReal },
    { origin: "notes", pair: pair.length === 2 ? moveToNotes(pair, others, site, random) : [], isReal },
  ];
}

/** Plain conflicts, of which the sites have next to none, beside sentences that only look like them. */
function written(
  { original, conflict, harmless }: Contrast,
  others: readonly Copy[],
  site: Site,
  random: Random,
): Example[] {
  return [conflict, random.pick(harmless)].map((text) => {
    const pair = [original, text].map((own) => site.withText(random.pick(others), own));
    return { origin: "written", pair: moveToNotes(pair, others, site, random), isReal: text === conflict };
  });
}

/** Site by site, so that only one is in memory. */
export async function* examplesBySite(work: string): AsyncGenerator<{ isForTraining: boolean; examples: Example[] }> {
  const repeats = [
    ...readTableAt<RepeatRow>("models/recipe/labels/in-place.tsv"),
    ...readTable<RepeatRow>("labelled/pool-dev"),
  ];
  const contrasts = readContrasts();
  const toPlant = ["train", "dev"].flatMap((split) => readTable<WrittenRow>(`labelled/written-${split}`));
  for (const [source, read] of groupBy(
    readTableAt<ReadRow>("models/recipe/labels/conflicts.tsv"),
    (row) => row.source,
  )) {
    const rows = repeats.filter((row) => row.source === source);
    const [site, random] = [await Site.read(unpack(source, work)), new Random(1, rows.length)];
    const isForTraining = !DEVELOPMENT_SOURCES.has(source);
    const same = rows.filter(({ label }) => label === "same");
    const conflicts = rows.flatMap((row) => (row.label === "conflict" ? { ...row, real: row.worth } : []));
    const others = same.flatMap((row) => pairAt(row, site));
    const examples = [
      ...same.flatMap((row) => changed(row, others, site, random)),
      ...same.flatMap((row) => drifted(row, others, site, random)),
      ...toPlant
        .filter((row) => row.source === source && (row.label === "conflict" || random.next() < HARMLESS_SHARE))
        .flatMap((row) => planted(row, others, site, random)),
      ...contrasts[isForTraining ? "learnt" : "heldOut"]
        .splice(0, CONTRASTS_PER_SITE)
        .flatMap((row) => written(row, others, site, random)),
      ...[...read, ...conflicts].flatMap((row) => found(row, others, site, random)),
    ];
    yield { isForTraining, examples: examples.filter(({ pair }) => pair.length === 2) };
  }
}
