// The findings for the sentences that `link.ts` has found to conflict.
import { textAt, type Stretch } from "../../index/places";
import type { Statement } from "../../index/statements";
import type { Link } from "../../passages/groups";
import type { Reader } from "../../passages/reader";
import type { Cluster, Scope } from "../../passages/scope";
import { occurrenceWithSpot, type Draft } from "../rule";
import { explainOwnExamples, isRecord } from "../subject";
import { draftOf } from "./draft";

function draftsFor(statement: Statement, link: Link, scope: Scope, reader: Reader): Draft[] {
  const placesOf = (own: Statement): Stretch[] =>
    scope.placesOf(own).flatMap((place) => (isRecord(place.page) ? [] : { ...place, length: 1 }));
  const [placesA, placesB] = [placesOf(statement), placesOf(link.other)];
  const [[a], [b], all] = [placesA, placesB, [...placesA, ...placesB]];
  if (!a || !b || !all.some((place) => scope.owns(place))) return [];
  if (explainOwnExamples(a, b, reader)) return [];
  const occurrences = all.map((own, at) => occurrenceWithSpot(own, "copy", own, textAt(at < placesA.length ? b : a)));
  return [draftOf(occurrences, scope.zone, { score: link.score, worth: link.worth }, reader)];
}

export function checkSentences({ statements, groups }: Cluster, reader: Reader): Draft[] {
  return statements.flatMap((statement) =>
    reader
      .conflictsOf(statement)
      .filter(({ other }) => reader.identityOf(statement) < reader.identityOf(other))
      .flatMap((link) =>
        [...groups.keys()].flatMap((zone) => draftsFor(statement, link, reader.scopeOf(zone), reader)),
      ),
  );
}
