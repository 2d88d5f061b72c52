// One copy has just been changed in substance, and its twins have not.
import { groupBy } from "../../collections";
import { compareText } from "../../content";
import type { Page } from "../../index/page";
import type { Change, History } from "../../passages/history";
import type { Reader } from "../../passages/reader";
import type { Finding } from "../finding";
import { counted } from "../phrases";
import type { Draft, DraftOccurrence, Rule } from "../rule";
import { distinctSpots, joined, spotKey } from "../spots";
import { checkLinks } from "./links";
import { checkDeletions } from "./notices";
import { checkSamples } from "./samples";
import { checkAdditions, checkEdits } from "./sentences";

function checkChange(change: Change, history: History, reader: Reader): Draft[] {
  const byZone = <Item>(
    items: readonly Item[],
    pageOf: (item: Item) => Page,
    check: (own: Item[], history: History, reader: Reader) => Draft[],
  ): Draft[] => {
    const live = items.filter((item) => !reader.criteria.editions.isFrozen(pageOf(item).name));
    const zones = groupBy(live, (item) => reader.zoneOf(pageOf(item)));
    return [...zones.values()].flatMap((own) => check(own, history, reader));
  };
  switch (change.kind) {
    case "edit":
      return byZone(
        change.edits,
        ({ after }) => after.page,
        (edits) => {
          const drafts = checkEdits(edits, history, reader);
          // To carry the words along carries the link too.
          return drafts.some(({ quietReason }) => !quietReason)
            ? drafts
            : [...drafts, ...checkLinks(edits, history, reader)];
        },
      );
    case "addition":
      return byZone(change.additions, ({ page }) => page, checkAdditions);
    case "deletion":
      return byZone(change.deletions, ({ point }) => point.page, checkDeletions);
    case "sample":
      return byZone(change.edits, ({ after }) => after.page, checkSamples);
  }
}

/** The same change, made in several places, is one finding. */
function merge(drafts: readonly Draft[], _: unknown, pageOf: (id: number) => Page): Draft[] {
  const inOrder = (a: DraftOccurrence, b: DraftOccurrence): number =>
    compareText(pageOf(a.page).name, pageOf(b.page).name) || Math.abs(spotKey(a)) - Math.abs(spotKey(b));
  return [...groupBy(drafts, ({ id }) => id).values()].map((alike) => {
    const byRole = groupBy(
      alike.flatMap(({ occurrences }) => occurrences),
      ({ role }) => role,
    );
    return { ...joined(alike), occurrences: [...byRole.values()].flatMap((own) => distinctSpots(own).sort(inOrder)) };
  });
}

function twinsIn({ occurrences }: Finding): number {
  return occurrences.filter(({ role }) => role !== "edited").length;
}

function headline(finding: Finding): string {
  const count = twinsIn(finding);
  if (count === 0)
    return `${counted(finding.occurrences.length, "place")} said the same, and were changed in different ways`;
  return `${counted(count, "other place")} still ${count === 1 ? "says" : "say"} the old thing`;
}

export const stale: Rule = {
  kind: "stale",
  title: "Stale copy",
  meaning: "One copy has just changed, and the others have not",
  advice: "Carry the change to the other copies, or keep one and link to it.",
  severity: "warning",
  canBeBaselined: false,
  checkChange,
  merge,
  headline,
  message({ finding, here, other, name }) {
    const [isTypo, count] = [finding.quietReason === "typo", twinsIn(finding)];
    const places = counted(count, "other place");
    if (here.role !== "edited") {
      if (isTypo) return `${name} has corrected a typo in this.`;
      if (!other.spot!.wording) return `${name} has dropped this notice.`;
      return here.spot!.wording
        ? `Still says the old thing: ${name} has changed.`
        : `Lacks what ${name} has just gained.`;
    }
    if (count === 0) return `${name} said the same, and has been changed in another way.`;
    if (isTypo) return `${places} still ${count === 1 ? "has" : "have"} the typo.`;
    if (!here.spot!.wording) return `${places} still ${count === 1 ? "has" : "have"} the notice that was deleted here.`;
    if (here.previousText === "") return `${places} with this passage ${count === 1 ? "lacks" : "lack"} this.`;
    return `${headline(finding)}.`;
  },
};
