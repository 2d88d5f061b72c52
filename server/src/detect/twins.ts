import { countWords, identityOf } from "../prose";
import type { VerdictOn } from "./change";
import { append, groupBy, sumOf, type Steps } from "../collections";
import type { Corpus, Page, Statement } from "./corpus";
import type { Labels } from "../rules/decisions";
import type { Edit, Revision } from "./edits";
import { wordingOf, wordingsClash } from "./guard";
import { numbersOf } from "./numbers";
import { sentencesIn, textIn, type Place, type Stretch } from "./places";
import type { ZoneOf } from "./scopes";

/** A place that says what an edited sentence used to. */
export interface Twin extends Stretch {
  readonly score: number;
  readonly verbatim: boolean;
}

export interface TwinSearch {
  readonly corpus: Corpus;
  readonly revisions: readonly Revision[];
  /** For an edited sentence's old text, the statements that might say the same. */
  readonly neighbours: ReadonlyMap<string, readonly Statement[]>;
  readonly verdictOn: VerdictOn;
  readonly labels: Labels;
  readonly threshold: number;
  readonly minimumWords: number;
  readonly zoneOf: ZoneOf;
}

/** The statements that say what the edit's old text did, and not what its new text does, with their scores. */
function statementsLike({ before, after }: Edit, search: TwinSearch): Map<Statement, number> {
  const { corpus, neighbours, verdictOn, labels, threshold } = search;
  const [old, current] = [textIn(before), textIn(after)];
  const like = new Map<Statement, number>();
  for (const statement of neighbours.get(old) ?? []) {
    const same = verdictOn(old, statement.text)?.probabilities.same ?? 0;
    if (same < threshold || numbersOf(old) !== statement.numbers) continue;
    if (wordingsClash(wordingOf(old), wordingOf(statement.text))) continue;
    const isUpToDate =
      numbersOf(current) === statement.numbers &&
      !wordingsClash(wordingOf(current), wordingOf(old)) &&
      (verdictOn(current, statement.text)?.probabilities.same ?? 0) >= same;
    if (!isUpToDate) like.set(statement, same);
  }
  const verbatim = corpus.find(identityOf(sentencesIn(before)[0]!.text));
  if (verbatim) like.set(verbatim, 1);
  for (const [identity, same] of labels.of(identityOf(old)) ?? []) {
    const statement = corpus.find(identity);
    if (statement && same) like.set(statement, 1);
    else if (statement) like.delete(statement);
  }
  for (const { text } of sentencesIn(after)) like.delete(corpus.find(identityOf(text))!);
  return like;
}

/** A short sentence is a twin only among the same neighbours, as an item of a copied list is. */
function sharesNeighbours(before: Stretch, { page, index }: Place, minimumWords: number): boolean {
  let [sentences, words] = [0, 0];
  for (const way of [-1, 1]) {
    for (let offset = way; words < 2 * minimumWords; offset += way) {
      const [old, statement] = [before.page.text.sentences[before.index + offset], page.statements[index + offset]];
      if (!old || statement?.identity !== identityOf(old.text)) break;
      sentences++;
      words += statement.words;
    }
  }
  return words >= (sentences >= 3 ? 1 : 2) * minimumWords;
}

export function* twinsOf(search: TwinSearch): Steps<Map<Edit, Twin[]>> {
  const { corpus, revisions, minimumWords, zoneOf } = search;
  const likes = new Map<Edit, Map<Statement, number>>();
  for (const edit of revisions.flatMap(({ edits }) => edits)) {
    likes.set(edit, statementsLike(edit, search));
    yield;
  }
  const wanted = new Set([...likes.values()].flatMap((like) => [...like.keys()]));
  const places = groupBy(corpus.placesOf(wanted), ({ page, index }) => page.statements[index]!);

  // Text that moved out of the edited page is no twin, and nor is text that nobody had written yet.
  const added = new Map<Page, ReadonlySet<number>>(revisions.map((revision) => [revision.page, revision.added]));
  const losses = new Map<string, number>();
  for (const identity of revisions.flatMap(({ removed }) => removed))
    losses.set(identity, (losses.get(identity) ?? 0) + 1);
  const copiesInReference = (statement: Statement): number =>
    (losses.get(statement.identity) ?? 0) +
    sumOf(places.get(statement) ?? [], ({ page, index }) => Number(!added.get(page)?.has(index)));

  const twins = new Map<Edit, Twin[]>();
  for (const [edit, like] of likes) {
    const { before, after } = edit;
    const identities = sentencesIn(before).map(({ text }) => identityOf(text));
    const [zone, isShort] = [zoneOf(after.page.name), countWords(textIn(before)) < minimumWords];
    for (const [statement, score] of like) {
      const verbatim = statement.identity === identities[0];
      if (copiesInReference(statement) < (verbatim ? 2 : 1)) continue;
      for (const { page, index } of places.get(statement) ?? []) {
        if (zone !== undefined && (zoneOf(page.name) ?? zone) !== zone) continue;
        if (verbatim && identities.some((identity, at) => page.statements[index + at]?.identity !== identity)) continue;
        if (isShort && !sharesNeighbours(before, { page, index }, minimumWords)) continue;
        append(twins, edit, { page, index, length: verbatim ? before.length : 1, score, verbatim });
      }
    }
    yield;
  }
  return twins;
}
