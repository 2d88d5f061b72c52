import type { Finding } from "../../rules/finding";
import { Allowances } from "./allowances";
import { disputedIn, identityFor, placesIn } from "./sentences";
import type { Baseline, BaselineEntry } from "./types";

/** To add a line to every copy of an accepted passage is upkeep. This much of a copy may be new. */
const MOST_GROWTH = 1 / 4;
const BASELINED = { quiet: true, quietReason: "baselined", baselined: true } as const;

function withoutStale(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ kind }) => kind !== "stale");
}

/** The findings that the baseline covers. It never covers `stale`. */
export function acceptedBy(baseline: Baseline, findings: readonly Finding[]): Set<Finding> {
  const lasting = withoutStale(findings);
  const places = placesIn(lasting);
  const allowances = new Allowances(baseline, places);

  // A further copy of one sentence is the fault of the finding that shows it, not of every passage with that sentence.
  const excesses = lasting.map((finding) =>
    [...placesIn([finding])].filter(([identity, count]) => count > allowances.of(identity)).map(([key]) => key),
  );
  const shown = new Set(excesses.flat());

  return new Set(
    lasting.filter((finding, index) => {
      if (finding.generated && baseline.generated.includes(finding.generated.folder)) return true;
      const own = new Set(excesses[index]);
      const isNew = (identity: string): boolean =>
        shown.has(identity) ? own.has(identity) : places.get(identity)! > allowances.of(identity);
      return (
        disputedIn(finding).every((identity) => allowances.mayDiffer(identity)) &&
        finding.occurrences.every(
          ({ sentences }) => sentences.map(identityFor).filter(isNew).length <= MOST_GROWTH * sentences.length,
        )
      );
    }),
  );
}

/** Makes the covered findings quiet and `baselined`. The order stays. */
export function applyBaseline(findings: readonly Finding[], baseline: Baseline): Finding[] {
  const accepted = acceptedBy(baseline, findings);
  return findings.map((finding) => (accepted.has(finding) && !finding.quiet ? { ...finding, ...BASELINED } : finding));
}

/** The entries that are no longer needed, if the findings are those of all that the baseline covers. */
export function unusedEntries(findings: readonly Finding[], baseline: Baseline): BaselineEntry[] {
  return new Allowances(baseline, placesIn(withoutStale(findings))).unused();
}
