import { groupBy } from "../../collections";
import { isRepetition } from "../../edits";
import { sharedIn } from "../../report/sections/phrases";
import type { SectionPair, SectionSide } from "../../report/sections/types";
import type { Finding } from "../../rules/finding";
import type { Context } from "../context";
import { placeOf } from "../places";
import { isReported, type Snapshot } from "../project";
import {
  type Duplicate,
  type DuplicateGroup,
  type DuplicatesParams,
  DuplicatesRequest,
  type SectionPlace,
  summaryOf,
} from "../protocol";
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

function groupOf(uris: Uris, root: string, files: readonly string[], findings: readonly Finding[]): DuplicateGroup {
  return {
    files: [...new Set(files)].map((file) => ({ uri: uris.uriOf(file), path: pathBelow(root, file) })),
    duplicates: findings.map((finding) => duplicateOf(uris, root, finding)),
  };
}

function sectionsOf(uris: Uris, root: string, { sides: [here, there], findings }: SectionPair): DuplicateGroup {
  const placeAt = ({ file, scope, title, nth }: SectionSide): SectionPlace => {
    return { uri: uris.uriOf(file), path: pathBelow(root, file), scope, title, nth };
  };
  return {
    ...groupOf(uris, root, [here.file, there.file], findings),
    sections: { sides: [placeAt(here), placeAt(there)], summary: sharedIn(here) },
  };
}

/** What no pair of sections has is grouped by its files, in the order of the findings. */
function groupsIn(uris: Uris, snapshot: Snapshot, { kinds, quiet }: DuplicatesParams): DuplicateGroup[] {
  const {
    workspace: { root },
    analysis,
  } = snapshot;
  const wanted = analysis.findings.filter(
    (finding) => kinds.includes(finding.kind) && (isReported(snapshot, finding) || (quiet && finding.quiet)),
  );
  const pairs = analysis.sectionsAmong(wanted);
  const inPairs = new Set(pairs.flatMap(({ findings }) => findings));
  const filesOf = ({ occurrences }: Finding): string[] => [...new Set(occurrences.map(({ file }) => file))].sort();
  const rest = groupBy(
    wanted.filter((finding) => !inPairs.has(finding)),
    (finding) => filesOf(finding).join("\0"),
  );
  return [
    ...pairs.map((pair) => sectionsOf(uris, root, pair)),
    ...[...rest.values()].map((findings) => groupOf(uris, root, filesOf(findings[0]!), findings)),
  ];
}

export function registerDuplicates({ connection, projects, uris }: Context): void {
  connection.onRequest(DuplicatesRequest, (params) =>
    projects.snapshots().flatMap((snapshot) => groupsIn(uris, snapshot, params)),
  );
}
