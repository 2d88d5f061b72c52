import type { Page } from "../index/page";
import { placesIn, textAt, textIn, type Place, type Stretch } from "../index/places";
import type { Change, History } from "../passages/history";
import type { Reader } from "../passages/reader";
import type { Cluster } from "../passages/scope";
import { identityOf, type Span } from "../prose";
import type { Finding, Kind, Occurrence, QuietReason, Severity } from "./finding";

/** An occurrence as the indexes of its sentences, which stays true while text only moves. */
export interface DraftOccurrence extends Pick<Occurrence, "role" | "previousText" | "verbatim"> {
  /** The page's id. */
  readonly page: number;
  readonly index: number;
  readonly length: number;
  /** `offset` counts from `index`. `against` is the wording that it differs from. */
  readonly spot?: {
    readonly offset: number;
    readonly length: number;
    readonly wording: string;
    readonly against: string;
  };
  /** For what is no sentence, such as lines of code or a link: it stands before `index`, and is shown as one sentence. */
  readonly source?: Span & { readonly text: string; readonly section?: number; readonly isCode?: boolean };
}

/** A finding before it has been compared with the others. It is stored as JSON. */
export interface Draft extends Pick<
  Finding,
  "id" | "kind" | "score" | "worth" | "partial" | "nearVerbatim" | "generated" | "baselined"
> {
  readonly quietReason?: QuietReason;
  readonly occurrences: readonly DraftOccurrence[];
  /** How much the copies share. Sentences too short to count are left out. */
  readonly sentences: number;
  readonly words: number;
}

/** A finding as seen from one of its places. */
export interface Viewpoint {
  readonly finding: Finding;
  readonly here: Occurrence;
  /** The first of the other places, or of those that say something else at the spot. */
  readonly other: Occurrence;
  /** The name of `other`. */
  readonly name: string;
  /** How many there are of those. */
  readonly others: number;
}

export interface Rule {
  readonly kind: Kind;
  /** Its name in the editor. */
  readonly title: string;
  readonly meaning: string;
  readonly advice: string;
  readonly severity: Severity;
  readonly canBeBaselined: boolean;
  /** Its drafts must each have a sentence of the cluster in the run of every occurrence. Rules may share one check. */
  readonly check?: (cluster: Cluster, reader: Reader) => Draft[];
  /**
   * For what needs no model, and is quick to find afresh. These drafts are not stored. It may leave out those with no
   * place in the `wanted` pages.
   */
  readonly checkPages?: (reader: Reader, wanted?: ReadonlySet<Page>) => Draft[];
  /** For what rests on the earlier text. These drafts are not stored. */
  readonly checkChange?: (change: Change, history: History, reader: Reader) => Draft[];
  /** Joins and drops its own drafts, given in order of place, in view of those of the more urgent rules. */
  readonly merge?: (drafts: readonly Draft[], moreUrgent: readonly Draft[], pageOf: (id: number) => Page) => Draft[];
  /** What is wrong, in a phrase for a report. */
  headline(finding: Finding): string;
  /** What is wrong, in a sentence for the editor. */
  message(viewpoint: Viewpoint): string;
}

export function occurrenceAt({ page, index, length }: Stretch, role: Occurrence["role"]): DraftOccurrence {
  return { page: page.id, index, length, role };
}

export function occurrenceWithSpot(
  around: Stretch,
  role: Occurrence["role"],
  spot: Stretch,
  against: string,
): DraftOccurrence {
  const [offset, { length }] = [spot.index - around.index, spot];
  return { ...occurrenceAt(around, role), spot: { offset, length, wording: textIn(spot), against } };
}

/** A rule that stores such a draft must call `dependOn` for the page. */
export function occurrenceInSource(
  { page, index }: Place,
  role: Occurrence["role"],
  span: Span & Partial<DraftOccurrence["source"]>,
  wording: string,
  against: string,
): DraftOccurrence {
  const spot = { offset: 0, length: 0, wording, against };
  return { page: page.id, index, length: 0, role, spot, source: { text: wording, ...span } };
}

export function identitiesIn(stretch: Stretch): string[] {
  return placesIn(stretch).map((place) => identityOf(textAt(place)));
}
