import { append } from "../../collections";
import { piecesOf } from "../../text";
import { FINGERPRINT_LENGTH, fingerprintOf, tally } from "./sentences";
import type { Baseline, BaselineEntry } from "./types";

/** The share of their words that a sentence and its edited form have in common, at least. */
const LEAST_SHARED = 0.7;

/** An entry that has lost places, which an edited form of it may take. */
interface Vacancy {
  readonly entry: BaselineEntry;
  readonly words: number;
  places: number;
}

const otherCounts = new WeakMap<Baseline, Map<string, number>>();

function othersOf(baseline: Baseline): Map<string, number> {
  const fingerprint = new RegExp(`.{${FINGERPRINT_LENGTH}}`, "g");
  if (!otherCounts.has(baseline)) otherCounts.set(baseline, tally(baseline.others.join("").match(fingerprint) ?? []));
  return otherCounts.get(baseline)!;
}

/** How many places the baseline allows each sentence, given how many each has now. */
export class Allowances {
  private readonly allowed = new Map<string, number>();
  private readonly forebears = new Map<string, BaselineEntry>();
  private readonly vacancies: Vacancy[] = [];
  private readonly vacanciesWith = new Map<string, Vacancy[]>();

  constructor(
    private readonly baseline: Baseline,
    private readonly places: ReadonlyMap<string, number>,
  ) {
    for (const [identity, entry] of baseline.repeated) {
      const lost = entry.count - (places.get(identity) ?? 0);
      if (lost <= 0) continue;
      const words = new Set(piecesOf(identity));
      const vacancy = { entry, words: words.size, places: lost };
      this.vacancies.push(vacancy);
      for (const word of words) append(this.vacanciesWith, word, vacancy);
    }
    const others = othersOf(baseline);
    for (const [identity, count] of places) {
      const own = baseline.repeated.get(identity)?.count ?? others.get(fingerprintOf(identity)) ?? 0;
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
    return places <= this.of(identity) && (!entry || Boolean(entry.differs) || places === entry.count);
  }

  /** The entries that no finding has any longer, in their own or an edited form. */
  unused(): BaselineEntry[] {
    return this.vacancies.filter(({ entry, places }) => places === entry.count).map(({ entry }) => entry);
  }

  /** An edit to accepted copies is no new repetition, so a sentence takes the places that ones like it have lost. */
  private inherit(identity: string, wanted: number): number {
    const words = new Set(piecesOf(identity));
    const shared = new Map<Vacancy, number>();
    for (const word of words) {
      for (const vacancy of this.vacanciesWith.get(word) ?? []) shared.set(vacancy, (shared.get(vacancy) ?? 0) + 1);
    }
    const alike = [...shared]
      .map(([vacancy, count]) => ({ vacancy, share: (2 * count) / (vacancy.words + words.size) }))
      .filter(({ vacancy, share }) => vacancy.places > 0 && share >= LEAST_SHARED)
      .sort((a, b) => b.share - a.share);

    let taken = 0;
    for (const { vacancy } of alike) {
      const places = Math.min(vacancy.places, wanted - taken);
      vacancy.places -= places;
      taken += places;
    }
    if (alike[0]) this.forebears.set(identity, alike[0].vacancy.entry);
    return taken;
  }
}
