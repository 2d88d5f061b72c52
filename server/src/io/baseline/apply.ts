import type { Finding, Generated } from "../../rules/finding";
import { Allowances } from "./allowances";
import { disputedIn, placesIn } from "./sentences";
import type { Baseline, BaselineEntry, CopiesOf } from "./types";

/** To add a line to every copy of an accepted passage is upkeep. This much of a copy may be new. */
export const MAX_NEW_SHARE = 1 / 4;

/** A page that says that it is generated may be at any depth, so that a new package brings no finding. */
function acceptsPages({ generated: accepted }: Baseline, { evidence, paths }: Generated): boolean {
  const holds = (folder: string, path: string): boolean => folder === "" || path.startsWith(`${folder}/`);
  return paths.every((path) => accepted.some((one) => one === path || (evidence === "marker" && holds(one, path))));
}

/** Those of the findings that the baseline covers. They must include all whose sentences have gained a place. */
export function acceptedBy(baseline: Baseline, findings: readonly Finding[], copiesOf: CopiesOf): Set<Finding> {
  const { identityOf } = baseline;
  const places = placesIn(findings, identityOf);
  const allowances = new Allowances(baseline, places, copiesOf);

  // A further copy of one sentence is the fault of the finding that shows it, not of every passage with that sentence.
  const excesses = findings.map((finding) =>
    [...placesIn([finding], identityOf)]
      .filter(([identity, count]) => count > allowances.of(identity))
      .map(([key]) => key),
  );
  const shown = new Set(excesses.flat());

  return new Set(
    findings.filter((finding, index) => {
      if (finding.generated && acceptsPages(baseline, finding.generated)) return true;
      const own = new Set(excesses[index]);
      const isNew = (identity: string): boolean =>
        shown.has(identity) ? own.has(identity) : places.get(identity)! > allowances.of(identity);
      return (
        disputedIn(finding, identityOf).every((identity) => allowances.mayDiffer(identity)) &&
        finding.occurrences.every(
          ({ sentences }) =>
            sentences.filter(({ text }) => isNew(identityOf(text))).length <= MAX_NEW_SHARE * sentences.length,
        )
      );
    }),
  );
}

/** The entries that no finding has any longer, in their own or an edited form. `findings` are as for `acceptedBy`. */
export function unusedEntries(
  baseline: Baseline,
  findings: readonly Finding[],
  copiesOf: CopiesOf,
  isInFinding: (identity: string) => boolean,
): BaselineEntry[] {
  const allowances = new Allowances(baseline, placesIn(findings, baseline.identityOf), copiesOf);
  return [...baseline.repeated].flatMap(([identity, entry]) =>
    isInFinding(identity) || allowances.isInherited(entry) ? [] : entry,
  );
}
