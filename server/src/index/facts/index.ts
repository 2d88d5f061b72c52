// The keyed facts of a page, worked out while its source is at hand.
import { groupBy } from "../../collections";
import type { ProseWithTables, Section, Sentence } from "../../prose";
import { claimsIn, english, valueOf, type Claim } from "../../text";
import { entriesIn, headingEntryOf } from "./entries";
import { factsOfTable, rowEntryOf } from "./rows";
import type { Entry, KeyedFact } from "./types";

export type { KeyedFact };

/** As in "loop (default: `off`)". `index` is that of the section's first sentence. */
function factsOfHeading(source: string, own: Section, section: number, index: number): KeyedFact[] {
  const entry = own.title.includes(" (") ? headingEntryOf(own, source) : undefined;
  const [claim] = entry ? claimsIn(own.title) : [];
  const start = entry && claim?.isOfEntry ? source.indexOf(entry.name, own.start) : -1;
  if (!entry || !claim || start < 0) return [];
  const end = start + /^.*\)|/.exec(source.slice(start, start + 2 * own.title.length))![0].length;
  const [{ name, ...place }, { attribute, value }] = [entry, claim];
  return [{ attribute, value, name, terms: [], entry: place, section, index, source: { start, end, text: own.title } }];
}

/** By the index of each sentence in a row. */
function rowEntriesIn({ tables, sentences }: ProseWithTables): Map<number, Entry> {
  const entries = new Map<number, Entry>();
  for (const row of tables.flatMap((rows) => rows.slice(1))) {
    const [entry, last] = [rowEntryOf(row), row.findLast(Boolean)!];
    if (!entry) continue;
    for (let index = row[0]!.next; (sentences[index]?.start ?? Infinity) < last.end; index++) entries.set(index, entry);
  }
  return entries;
}

/** An item that lists one of an option's values, and calls it the default, speaks of the option. */
function ownerOf({ value }: Claim, entries: readonly Entry[]): Entry | undefined {
  return entries.findLast(({ name }) => valueOf(name, true)?.key !== value.key);
}

/** After "`retries` sets how often", "The default is 3" is said of that, whatever it stands under. */
function followsOtherName({ value }: Claim, before: readonly Sentence[], owner: Entry): boolean {
  const codes = before.flatMap(({ text }) => /^(?:\S+ ){0,3}?(`[^`]+`)/.exec(text)?.[1] ?? []);
  return value.type !== "word" && codes.some((code) => !code.includes(owner.name) && valueOf(code)?.type === "word");
}

/** The claim with the name of the entry that it is about, if it is about one. Nothing, if its subject is unknown. */
function resolved(
  claim: Claim,
  { text }: Sentence,
  before: readonly Sentence[],
  around: readonly Entry[],
): Omit<KeyedFact, "section" | "index"> | undefined {
  const { attribute, value, name, terms } = claim;
  const owner = name ? around.findLast((entry) => entry.name === name) : claim.isOfEntry && ownerOf(claim, around);
  if (owner && (name ?? !followsOtherName(claim, before, owner)))
    return { attribute, value, name: owner.name, terms: [], entry: { form: owner.form, start: owner.start } };
  return (name ?? (terms.length > 1 && !english.pointsBack.test(text))) ? { attribute, value, name, terms } : undefined;
}

export function keyedFactsOf(source: string, prose: ProseWithTables): KeyedFact[] {
  const [facts, rowEntries] = [prose.tables.flatMap(factsOfTable), rowEntriesIn(prose)];
  let index = 0;
  for (const [section, own] of groupBy(prose.sentences, (sentence) => sentence.section)) {
    if (section >= 0) facts.push(...factsOfHeading(source, prose.sections[section]!, section, index));
    let entries: Entry[][] | undefined;
    for (const [at, sentence] of own.entries()) {
      const { text, container, block, alternative } = sentence;
      for (const claim of claimsIn(text)) {
        const row = rowEntries.get(index);
        const around = container === "cell" ? (row ? [row] : []) : (entries ??= entriesIn(own, source, prose))[at]!;
        const before = own.slice(Math.max(0, at - 2), at).filter((one) => one.block.start === block.start);
        const fact = claim.attribute === "version" ? claim : resolved(claim, sentence, before, around);
        if (fact) facts.push({ ...fact, section, alternative, index });
      }
      index++;
    }
  }
  return facts;
}
