import { append, groupBy } from "../collections";
import { runAround, statementAt, textAt, textIn, type Place, type Stretch } from "../index/places";
import type { Page } from "../index/page";
import { identityOf } from "../prose";
import { likenessOf, vocabularyOf } from "../text";
import type { Deletion, Edit, Revision } from "./edits";
import type { SampleEdit, SamplePlace } from "./sampleEdits";

/** All that was done to the copies of one text, which is checked together so that many copies cost little more than one. */
export type Change =
  | { readonly kind: "edit"; readonly edits: readonly Edit[] }
  | { readonly kind: "addition"; readonly additions: readonly Stretch[] }
  | { readonly kind: "deletion"; readonly deletions: readonly Deletion[] }
  | { readonly kind: "sample"; readonly edits: readonly SampleEdit[] };

/** How alike a sentence that one page lost and one that another gained must be, to be one that moved. */
const LIKENESS_ACROSS_PAGES = 0.8;
const MIN_MOVED_WORDS = 6;
/** Such a sentence is sought among this many holders of each of its rarest words. */
const [RARE_WORDS, MAX_HOLDERS] = [3, 30];

/** The deletions that are edits after all, of sentences that also went to another page. */
function movesAmong(deletions: readonly Deletion[], additions: readonly Place[]): Map<Deletion, Place> {
  const moves = new Map<Deletion, Place>();
  const holders = new Map<string, { readonly place: Place; readonly words: ReadonlySet<string> }[]>();
  for (const place of deletions.length > 0 ? additions : []) {
    const holder = { place, words: vocabularyOf(textAt(place)) };
    for (const word of holder.words) append(holders, word, holder);
  }
  const taken = new Set<Place>();
  for (const deletion of holders.size > 0 ? deletions : []) {
    const words = vocabularyOf(textAt(deletion.before));
    if (words.size < MIN_MOVED_WORDS) continue;
    const lists = [...words].map((word) => holders.get(word) ?? []).filter(({ length }) => length > 0);
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, RARE_WORDS);
    const [best] = rarest
      .flatMap((list) => list.slice(0, MAX_HOLDERS))
      .map(({ place, words: own }) => ({ place, likeness: likenessOf(words, own) }))
      .filter(({ place, likeness }) => likeness >= LIKENESS_ACROSS_PAGES && !taken.has(place))
      .sort((a, b) => b.likeness - a.likeness);
    if (!best) continue;
    moves.set(deletion, best.place);
    taken.add(best.place);
  }
  return moves;
}

/** What has changed in all the pages since their references. */
export class History {
  readonly changes: readonly Change[];
  /** Sentences in a row that took the place of none. */
  readonly additions: readonly Stretch[];
  private readonly revisions: ReadonlyMap<Page, Revision>;
  private readonly losses = new Map<string, number>();
  private readonly gains = new Set<string>();

  constructor(revisions: readonly Revision[]) {
    this.revisions = new Map(revisions.map((revision) => [revision.page, revision]));
    for (const { removed, added } of revisions) {
      for (const identity of removed) this.losses.set(identity, this.copiesLostOf(identity) + 1);
      for (const identity of added.values()) this.gains.add(identity);
    }
    this.additions = revisions.flatMap(({ additions }) => additions).filter(statementAt);
    const gone = revisions.flatMap(({ deletions }) => deletions).filter(({ identity }) => !this.gains.has(identity));
    const fresh = revisions.flatMap(({ page, added, additions }) =>
      additions.flatMap(({ index, length }) =>
        Array.from({ length }, (_, at) => ({ page, index: index + at })).filter(
          (place) => !this.losses.has(added.get(place.index)!),
        ),
      ),
    );
    const moves = movesAmong(gone, fresh);
    const edits = [
      ...revisions.flatMap(({ edits }) => edits),
      ...[...moves].map(([{ before }, place]) => ({ before, after: { ...place, length: 1 } })),
    ].filter(({ after }) => statementAt(after));
    const deletions = gone.filter((deletion) => !moves.has(deletion));
    const samples = revisions.flatMap(({ samples }) => samples.edits);

    const grouped = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] => [
      ...groupBy(items, keyOf).values(),
    ];
    this.changes = [
      ...grouped(edits, ({ before }) => identityOf(textIn(before))).map((edits): Change => ({ kind: "edit", edits })),
      ...grouped(this.additions, (added) => `${textIn(added)}\n${textIn(runAround(added))}`).map(
        (additions): Change => ({ kind: "addition", additions }),
      ),
      ...grouped(deletions, ({ identity }) => identity).map((deletions): Change => ({ kind: "deletion", deletions })),
      ...grouped(samples, ({ before: { page, number } }) => page.samples[number]!.key).map((edits): Change => ({
        kind: "sample",
        edits,
      })),
    ];
  }

  /** The reference of its page lacks the sentence. */
  isAdded({ page, index }: Place): boolean {
    return this.revisions.get(page)?.added.has(index) ?? false;
  }

  /** The reference of its page lacks the sample, and has none that it was made from. */
  isNewSample({ page, number }: SamplePlace): boolean {
    return this.revisions.get(page)?.samples.added.has(number) ?? false;
  }

  copiesLostOf(identity: string): number {
    return this.losses.get(identity) ?? 0;
  }
}
