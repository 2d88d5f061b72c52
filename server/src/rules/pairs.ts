// The links that no group holds: overlaps, split sentences, and matches of a group's members with others.
import { contentHash } from "../content";
import { textIn, type Stretch } from "../index/places";
import type { Statement } from "../index/statements";
import type { Link } from "../passages/groups";
import type { Reader } from "../passages/reader";
import type { Cluster, Scope } from "../passages/scope";
import { identityOf } from "../prose";
import { termsOf, without } from "../text";
import { matchBetween } from "./match";
import { quietReasonOf } from "./quiet";
import { occurrenceAt, type Draft } from "./rule";

/** The sentence beside a part may be the rest of the whole if it has this share of the terms that the part lacks. */
const MIN_REST_SHARE = 0.5;

/** The part with the sentence beside it, if the two together say what `whole` does. */
function splitOf(whole: Stretch, part: Stretch, reader: Reader): { halves: Stretch; score: number } | undefined {
  const { page, index } = part;
  const lacking = without(termsOf(textIn(whole)), termsOf(textIn(part)));
  for (const beside of [index - 1, index + 1]) {
    if (!page.inOneBlock(index, beside) || !page.statementAt(beside)) continue;
    if (page === whole.page && beside === whole.index) continue;
    if (without(lacking, termsOf(page.textAt(beside))).length > (1 - MIN_REST_SHARE) * lacking.length) continue;
    const halves = { page, index: Math.min(index, beside), length: 2 };
    const match = matchBetween(textIn(whole), textIn(halves), reader.criteria.thresholds.match, reader);
    if (match?.kind === "same") return { halves, score: match.score };
  }
  return undefined;
}

/** Each statement's first place stands for it, since its copies are a finding of their own. */
function draftsFor(statement: Statement, link: Link, scope: Scope, reader: Reader): Draft[] {
  const [one, other] = [statement, link.other].map((own) => scope.placesOf(own)[0]);
  if (!one || !other || !(scope.owns(one) || scope.owns(other))) return [];
  const [whole, part] = [one, other]
    .map((place) => ({ ...place, length: 1 }))
    .sort((a, b) => textIn(b).length - textIn(a).length) as [Stretch, Stretch];
  const group = scope.groupAt(whole.page, whole.index);
  if (group && group === scope.groupAt(part.page, part.index)) return [];
  const { worth, overlapWorth, stock } = reader.criteria.thresholds;
  const split = link.kind === "overlap" && link.worth >= worth ? splitOf(whole, part, reader) : undefined;
  const sides = [whole, split?.halves ?? part];
  const isSame = split !== undefined || link.kind === "same";
  return [
    {
      id: contentHash([scope.zone ?? "", ...sides.map((side) => identityOf(textIn(side))).sort()].join("\n\n")),
      kind: isSame ? "paraphrase" : "overlap",
      score: split?.score ?? link.score,
      worth: link.worth,
      quietReason: quietReasonOf(
        sides,
        { ...link, isStock: link.stock >= stock },
        isSame ? worth : overlapWorth,
        reader,
      ),
      occurrences: sides.map((side, at) => occurrenceAt(side, at === 0 ? "original" : "copy")),
      sentences: 1,
      words: reader.statements.wordsIn(part.page.statementAt(part.index)),
    },
  ];
}

export function checkPairs({ statements: members, groups }: Cluster, reader: Reader): Draft[] {
  const { statements } = reader;
  return members.flatMap((statement) =>
    reader
      .linksOf(statement)
      .filter(({ other }) => statements.hashOf(statement) < statements.hashOf(other))
      .flatMap((link) =>
        [...groups.keys()].flatMap((zone) => draftsFor(statement, link, reader.scopeOf(zone), reader)),
      ),
  );
}
