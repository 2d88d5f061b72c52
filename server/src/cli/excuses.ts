// To fail a change takes more than to mark it: the contributor must have made a copy that they could do without.
import { posix } from "node:path";
import { nameFrom } from "../engine/paths";
import { leadsTo, type Address } from "../index/links";
import { identityOf } from "../prose";
import type { Finding, Occurrence } from "../rules/finding";
import { isDated } from "../rules/subject";
import type { Change } from "./since";

/** Why each is no fault of the change. Where several apply, the first is given. */
export const EXCUSES = {
  dated: "a dated page stands alone",
  summary: "it links to its twin",
  recap: "a page may recap",
  loose: "one loosely matching sentence",
  rewritten: "these were copies before",
} as const;

export type Excuse = keyof typeof EXCUSES;

/** Two writers may each explain one fact. From this score, a lone sentence in other words counts as a copy. */
const CLOSE_MATCH = 0.9;

interface Copy extends Address {
  readonly place: Occurrence;
  readonly identity: string;
}

function copyAt(place: Occurrence, root: string): Copy {
  const name = nameFrom(root, place.file);
  const identity = place.sentences.map(({ text }) => identityOf(text)).join("\n");
  return { name, folder: posix.dirname(name), place, identity };
}

function linksTo(own: Copy, twin: Copy): boolean {
  return own.place.sentences.some(({ links = [] }) => links.some((link) => leadsTo(link, own, twin)));
}

function excuseToRepeat(own: Copy, twin: Copy, others: readonly Copy[], score: number): Excuse | undefined {
  if (isDated(own) || isDated(twin)) return "dated";
  const [mine, theirs] = [own.place.sentences, twin.place.sentences];
  const [isPassage, isVerbatim] = [Math.min(mine.length, theirs.length) > 1, own.identity === twin.identity];
  if (own.name === twin.name)
    return isVerbatim && (isPassage || mine[0]!.section === theirs[0]!.section) ? undefined : "recap";
  if (isPassage) return undefined;
  if (others.some((other) => linksTo(own, other)) || linksTo(twin, own)) return "summary";
  return isVerbatim || score >= CLOSE_MATCH ? undefined : "loose";
}

/** A finding has an excuse if each of its places in a changed file has one towards each other place. */
export function excuseFor(finding: Finding, { before, earlier }: Change, root: string): Excuse | undefined {
  if (finding.generated || finding.kind === "stale") return undefined;
  const disagrees = "spot" in finding.occurrences[0]!;
  const wereCopies = (own: Copy, twin: Copy): boolean =>
    [...earlier.findingsAt(own.place)].some(
      (old) => (!disagrees || old.id === finding.id) && earlier.findingsAt(twin.place).has(old),
    );

  const copies = finding.occurrences.map((place) => copyAt(place, root));
  const found = new Set<string>();
  for (const own of copies.filter(({ place }) => before.has(place.file))) {
    const others = copies.filter((other) => other !== own);
    for (const twin of others) {
      const excuse = disagrees ? undefined : excuseToRepeat(own, twin, others, finding.score);
      if (!excuse && !wereCopies(own, twin)) return undefined;
      found.add(excuse ?? "rewritten");
    }
  }
  return (Object.keys(EXCUSES) as Excuse[]).find((excuse) => found.has(excuse));
}
