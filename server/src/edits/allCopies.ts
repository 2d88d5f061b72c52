// The edits that deal with all the copies of a repetition at once.
import type { Finding, Occurrence } from "../rules/finding";
import type { Extraction } from "./extract";
import { REPEATED_KINDS, type Offers } from "./offers";
import type { Remedy } from "./remedy";
import type { Outcome, Reason } from "./types";

export interface Change {
  readonly place: Occurrence;
  readonly outcome: Outcome;
  /** It would change what the page says, which the writer has not asked for. */
  readonly isOptional: boolean;
}

export interface Plan {
  readonly changes: readonly Change[];
  /** The file to create, and what the site's configuration needs for it. */
  readonly include?: Omit<Extraction, "copies">;
}

/** Whether one place can stand for the others. In a `partial` finding, it stands only for its verbatim copies. */
export function isRepetition({ kind, generated }: Finding): boolean {
  return REPEATED_KINDS.includes(kind) && !generated;
}

/** `kept` is the copy that stays, or whose source the include gets. */
export function planFor(
  remedy: Remedy,
  finding: Finding,
  kept: Occurrence,
  offers: Offers,
  name?: string,
): Plan | Reason {
  const others = finding.occurrences.filter((place) => place !== kept);
  if (remedy === "extract") {
    const places = [kept, ...others];
    const extraction = offers.extraction(places, name, finding.partial);
    if (typeof extraction === "string") return extraction;
    const { copies, ...include } = extraction;
    return {
      include,
      changes: copies.map(({ outcome, isVerbatim }, at) => ({ place: places[at]!, outcome, isOptional: !isVerbatim })),
    };
  }
  const changes = others.flatMap((place): Change[] => {
    const pair = { ...finding, occurrences: [kept, place] };
    // A copy that has these words already has no offer, and needs none.
    const outcome =
      remedy === "link"
        ? (offers.links(pair, place)[0]?.outcome ?? "sameSection")
        : offers.wordings(pair, place)[0]?.outcome;
    return outcome ? [{ place, outcome, isOptional: false }] : [];
  });
  return { changes };
}
