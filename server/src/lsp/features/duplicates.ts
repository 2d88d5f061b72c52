import { isRepetition } from "../../edits";
import type { Finding } from "../../rules/finding";
import type { Context } from "../context";
import { placeOf } from "../places";
import { isReported, type Snapshot } from "../project";
import { type Duplicate, type DuplicateGroup, type DuplicatesParams, DuplicatesRequest, summaryOf } from "../protocol";
import { atSpot } from "../spots";
import { pathBelow, type Uris } from "../uris";

function duplicateOf(uris: Uris, root: string, finding: Finding): Duplicate {
  const { id, kind, score, quiet, generated, occurrences } = finding;
  const places = occurrences.map((occurrence) => placeOf(uris, root, atSpot(occurrence)));
  const summary = generated && summaryOf(generated);
  return {
    id,
    kind,
    score,
    quiet,
    sentences: occurrences[0]!.sentences.length,
    summary,
    places,
    isRepetition: isRepetition(finding),
  };
}

/** In the order of the findings. */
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
    duplicates,
  }));
}

export function registerDuplicates({ connection, projects, uris }: Context): void {
  connection.onRequest(DuplicatesRequest, (params) =>
    projects.snapshots().flatMap((snapshot) => groupsIn(uris, snapshot, params)),
  );
}
