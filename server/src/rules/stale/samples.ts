// A code sample has been changed, and its copies have not. In a shell sample, each command may have copies of its own.
import { diffArrays } from "diff";
import { append, groupBy } from "../../collections";
import { compareText } from "../../content";
import { commandKey, commandsIn, type Command } from "../../index/samples";
import type { History } from "../../passages/history";
import type { Reader } from "../../passages/reader";
import { linesAt, type SampleEdit, type SamplePlace } from "../../passages/sampleEdits";
import type { CodeLine } from "../../prose";
import { likenessOf, piecesOf, termsOf, without } from "../../text";
import { occurrenceInSource, type Draft, type DraftOccurrence } from "../rule";
import { titleOf } from "../subject";
import { draftOf, shouldFollow, sourceAt } from "./draft";

/** Some lines of a sample. */
interface Excerpt extends SamplePlace {
  readonly lines: readonly CodeLine[];
}

/** Anyone writes `npm install`, and nobody has copied it. */
const MIN_WORDS = 4;
const MIN_COMMAND_LIKENESS = 0.6;
const COMMENT = /(?:^|\s)(?:#|\/\/)(?:\s.*)?$/;

/** By a sample's key and by a command's. A reader lasts as long as the pages stay as they are. */
const indexes = new WeakMap<Reader, Map<number, SamplePlace[]>>();

function samplesWith(key: number, reader: Reader): SamplePlace[] {
  let index = indexes.get(reader);
  if (!index) {
    indexes.set(reader, (index = new Map<number, SamplePlace[]>()));
    for (const page of [...reader.corpus.pages.byFile.values()].sort((a, b) => compareText(a.name, b.name))) {
      for (const [number, { key: own, commands }] of page.samples.entries())
        for (const each of new Set([own, ...commands])) append(index, each, { page, number });
    }
  }
  return index.get(key) ?? [];
}

function textOf({ lines }: Pick<Excerpt, "lines">): string {
  return lines.map(({ text }) => text).join(" ");
}

/** The code less what a formatter or a copy editor would change. */
function meaningOf(lines: readonly CodeLine[]): string {
  return lines.map(({ text }) => text.replace(COMMENT, "").replace(/^[$%] |\\$|[\s"';,]/g, "")).join("");
}

function commandsAt(place: SamplePlace): Command[] {
  return commandsIn(linesAt(place), place.page.document().samples[place.number]!.language);
}

function subjectOf({ page, number }: SamplePlace): Set<string> {
  return termsOf(
    [titleOf(page), ...page.headingsOf(page.samples[number]!.section).map(({ title }) => title)].join(" "),
  );
}

/** A pasted sample that is made to show its own section's subject leaves its source as it should be. */
function fitsOwnSubject(before: Excerpt, after: Excerpt, twin: SamplePlace): boolean {
  const own = new Set(without(subjectOf(after), subjectOf(twin)));
  return without(termsOf(textOf(after)), termsOf(textOf(before))).some((term) => own.has(term) && !/^\d/.test(term));
}

function spanOf({ lines }: Excerpt): { start: number; end: number } {
  return { start: lines[0]!.start, end: lines.at(-1)!.end };
}

function occurrenceOf(excerpt: Excerpt, role: "edited" | "copy", against: Excerpt): DraftOccurrence {
  const { next, section } = excerpt.page.samples[excerpt.number]!;
  const span = { ...spanOf(excerpt), section, isCode: true };
  return occurrenceInSource({ page: excerpt.page, index: next }, role, span, textOf(excerpt), textOf(against));
}

interface Replacement {
  readonly before: Excerpt;
  readonly after: Excerpt;
  /** Finds the copies, and the same lines in each. */
  readonly key: number;
  linesIn(twin: SamplePlace): readonly CodeLine[] | undefined;
}

/** From the first line that differs to the last. Lines that were only added or dropped bring a neighbour along. */
function changeOfSample({ before, after }: SampleEdit): Replacement[] {
  const [old, current, { key }] = [linesAt(before), linesAt(after), before.page.samples[before.number]!];
  if (meaningOf(old) === meaningOf(current) || piecesOf(textOf({ lines: old })).length < MIN_WORDS) return [];
  const parts = diffArrays(old, current, { comparator: (a, b) => a.text === b.text });
  // An example that grows is a step of a tutorial. Only a script must have all its lines.
  if (!parts.some(({ removed }) => removed) && commandsAt(after).length === 0) return [];
  const unchangedIn = (part = parts[0]!): number => (part.added || part.removed ? 0 : part.count);
  let [head, tail] = [unchangedIn(parts[0]), unchangedIn(parts.at(-1))];
  if (head + tail === Math.min(old.length, current.length))
    [head, tail] = head > 0 ? [head - 1, tail] : [head, tail - 1];
  const cut = (lines: readonly CodeLine[]): CodeLine[] => lines.slice(head, lines.length - tail);
  // The examples of one page are steps or variants, which part on purpose.
  const linesIn = (twin: SamplePlace): CodeLine[] | undefined =>
    twin.page !== after.page && twin.page.samples[twin.number]!.key === key ? cut(linesAt(twin)) : undefined;
  return [{ before: { ...before, lines: cut(old) }, after: { ...after, lines: cut(current) }, key, linesIn }];
}

function changesOfCommands({ before, after }: SampleEdit): Replacement[] {
  const [old, current] = [commandsAt(before), commandsAt(after)];
  const lacks = (all: readonly Command[]) => (one: Command) =>
    !all.some(({ lines }) => meaningOf(lines) === meaningOf(one.lines));
  const fresh = current.filter(lacks(old));
  return old.filter(lacks(current)).flatMap((command): Replacement[] => {
    const words = new Set(piecesOf(command.text));
    const likenessTo = ({ text }: Command): number => likenessOf(words, new Set(piecesOf(text)));
    const [successor] = fresh.toSorted((a, b) => likenessTo(b) - likenessTo(a));
    if (words.size < MIN_WORDS || !successor || likenessTo(successor) < MIN_COMMAND_LIKENESS) return [];
    const linesIn = (twin: SamplePlace): readonly CodeLine[] | undefined =>
      commandsAt(twin).find(({ text }) => text === command.text)?.lines;
    return [
      {
        before: { ...before, lines: command.lines },
        after: { ...after, lines: successor.lines },
        key: commandKey(command),
        linesIn,
      },
    ];
  });
}

function draftFor(alike: readonly Replacement[], history: History, reader: Reader): Draft[] {
  const first = alike[0]!;
  const twins = samplesWith(first.key, reader).flatMap((place): DraftOccurrence[] => {
    const isTwin =
      !history.isNewSample(place) &&
      shouldFollow(place, first.after, reader) &&
      !fitsOwnSubject(first.before, first.after, place);
    const lines = isTwin ? first.linesIn(place) : undefined;
    return lines ? [{ ...occurrenceOf({ ...place, lines }, "copy", first.after), verbatim: true }] : [];
  });
  const edited = alike.map(({ before, after }) => ({
    ...occurrenceOf(after, "edited", before),
    previousText: sourceAt(before.page, spanOf(before)),
  }));
  return twins.length > 0 ? draftOf([...edited, ...twins], reader) : [];
}

/** The edits are of one sample, in one zone. */
export function checkSamples(edits: readonly SampleEdit[], history: History, reader: Reader): Draft[] {
  const draftsFor = (changes: readonly Replacement[]): Draft[] =>
    [...groupBy(changes, ({ before }) => textOf(before)).values()].flatMap((alike) => draftFor(alike, history, reader));
  const ofCommands = draftsFor(edits.flatMap(changesOfCommands));
  return ofCommands.length > 0 ? ofCommands : draftsFor(edits.flatMap(changeOfSample));
}
