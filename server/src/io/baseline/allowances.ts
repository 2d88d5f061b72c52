import { append, tally } from "../../collections";
import { likenessOf, piecesOf } from "../../text";
import { FINGERPRINT_LENGTH, fingerprintOf } from "./sentences";
import type { Baseline, BaselineEntry, CopiesOf } from "./types";

/** The share of their words that a sentence and its edited form have in common, at least. */
const LEAST_SHARED = 0.7;
/** A word that more lost entries have than this tells nothing of which one was edited. */
const MOST_PER_WORD = 200;

/** An entry that has lost places, which an edited form of it may take. */
interface Vacancy {
  readonly entry: BaselineEntry;
  readonly words: ReadonlySet<string>;
  places: number;
}

const otherCounts = new WeakMap<Baseline, Map<string, number>>();

function othersOf(baseline: Baseline): Map<string, number> {
  const fingerprint = new RegExp(`.{${FINGERPRINT_LENGTH}}`, "g");
  if (!otherCounts.has(baseline)) otherCounts.set(baseline, tally(baseline.others.join("").match(fingerprint) ?? []));
  return otherCounts.get(baseline)!;
}

/** How many places the sentence had when the baseline was written. */
export function recordedCopies(baseline: Baseline, identity: string): number {
  const known = baseline.repeated.get(identity)?.count ?? baseline.copiesOf?.(identity);
  return known ?? othersOf(baseline).get(fingerprintOf(identity)) ?? 0;
}

/** How many places the baseline allows each sentence, given how many each has in the findings. */
export class Allowances {
  private readonly allowed = new Map<string, number>();
  private readonly forebears = new Map<string, BaselineEntry>();
  private readonly inherited = new Set<BaselineEntry>();
  private readonly vacanciesWith = new Map<string, Vacancy[]>();

  constructor(
    private readonly baseline: Baseline,
    private readonly places: ReadonlyMap<string, number>,
    private readonly copiesOf: CopiesOf,
  ) {
    for (const [identity, entry] of baseline.repeated) {
      const lost = entry.count - copiesOf(identity);
      if (lost <= 0) continue;
      const words = new Set(piecesOf(identity));
      const vacancy = { entry, words, places: lost };
      for (const word of words) append(this.vacanciesWith, word, vacancy);
    }
    for (const [identity, count] of places) {
      const own = recordedCopies(baseline, identity);
      this.allowed.set(identity, own + (count > own ? this.inherit(identity, count - own) : 0));
    }
  }

  of(identity: string): number {
    return this.allowed.get(identity) ?? 0;
  }

  /** Whether copies that differ in this sentence did so already: it is no newcomer, and has lost no copy. */
  mayDiffer(identity: string): boolean {
    const forebear = this.forebears.get(identity);
    if (forebear) return Boolean(forebear.differs);
    const [entry, places] = [this.baseline.repeated.get(identity), this.places.get(identity) ?? 0];
    return places <= this.of(identity) && (!entry || Boolean(entry.differs) || this.copiesOf(identity) >= entry.count);
  }

  /** Whether an edited form of the entry has taken one of its places. */
  isInherited(entry: BaselineEntry): boolean {
    return this.inherited.has(entry);
  }

  /** An edit to accepted copies is no new repetition, so a sentence takes the places that ones like it have lost. */
  private inherit(identity: string, wanted: number): number {
    const words = new Set(piecesOf(identity));
    // A forebear has so many of the words that it must have one of the rarest, which spares a look at all the others.
    const lists = [...words].map((word) => this.vacanciesWith.get(word) ?? []).sort((a, b) => a.length - b.length);
    const fewestShared = Math.ceil((words.size * LEAST_SHARED) / (2 - LEAST_SHARED));
    const candidates = new Set(
      lists.slice(0, words.size - fewestShared + 1).flatMap((list) => list.slice(0, MOST_PER_WORD)),
    );
    const alike = [...candidates]
      .map((vacancy) => ({ vacancy, share: likenessOf(vacancy.words, words) }))
      .filter(({ vacancy, share }) => vacancy.places > 0 && share >= LEAST_SHARED)
      .sort((a, b) => b.share - a.share);

    let taken = 0;
    for (const { vacancy } of alike) {
      const places = Math.min(vacancy.places, wanted - taken);
      vacancy.places -= places;
      taken += places;
      if (places > 0) this.inherited.add(vacancy.entry);
    }
    if (alike[0]) this.forebears.set(identity, alike[0].vacancy.entry);
    return taken;
  }
}
