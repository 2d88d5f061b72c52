import type { Finding, Kind } from "../../rules/finding";
import type { Context } from "../context";
import { placeOf } from "../places";
import { isReported, type Snapshot } from "../project";
import { type Duplicate, type DuplicateGroup, type DuplicatesParams, DuplicatesRequest, summaryOf } from "../protocol";
import { atSpot } from "../spots";
import { pathBelow, type Uris } from "../uris";

const WARNINGS_LAST_TO_FIRST: readonly Kind[] = ["conflict", "drift", "stale"];

function duplicateOf(uris: Uris, root: string, { id, kind, score, quiet, generated, occurrences }: Finding): Duplicate {
  const places = occurrences.map((occurrence) => placeOf(uris, root, atSpot(occurrence)));
  const summary = generated && summaryOf(generated);
  return { id, kind, score, quiet, sentences: occurrences[0]!.sentences.length, summary, places };
}

function worthiestFirst(a: Duplicate, b: Duplicate): number {
  const urgencyOf = ({ kind, quiet, summary }: Duplicate): number =>
    quiet ? 0 : 2 * (WARNINGS_LAST_TO_FIRST.indexOf(kind) + 1) + Number(summary !== undefined);
  return (
    urgencyOf(b) - urgencyOf(a) || b.sentences - a.sentences || b.places[0]!.text.length - a.places[0]!.text.length
  );
}

function groupsIn(uris: Uris, snapshot: Snapshot, { kinds, quiet }: DuplicatesParams): DuplicateGroup[] {
  const { root } = snapshot.workspace;
  const groups = new Map<string, { files: string[]; duplicates: Duplicate[] }>();
  for (const finding of snapshot.analysis.findings) {
    if (!kinds.includes(finding.kind) || !(isReported(snapshot, finding) || (quiet && finding.quiet))) continue;
    const files = [...new Set(finding.occurrences.map(({ file }) => file))].sort();
    const key = files.join("\0");
    if (!groups.has(key)) groups.set(key, { files, duplicates: [] });
    groups.get(key)!.duplicates.push(duplicateOf(uris, root, finding));
  }
  return [...groups.values()].map(({ files, duplicates }) => ({
    files: files.map((file) => ({ uri: uris.uriOf(file), path: pathBelow(root, file) })),
    duplicates: duplicates.sort(worthiestFirst),
  }));
}

export function registerDuplicates({ connection, projects, uris }: Context): void {
  connection.onRequest(DuplicatesRequest, (params) =>
    projects
      .snapshots()
      .flatMap((snapshot) => groupsIn(uris, snapshot, params))
      .sort((a, b) => worthiestFirst(a.duplicates[0]!, b.duplicates[0]!)),
  );
}
