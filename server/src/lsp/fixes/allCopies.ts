// Offers the edits that deal with all the copies. They are made only when one is chosen, since there may be hundreds.
import {
  isRepetition,
  isWithheld,
  planFor,
  wordingOf,
  type Offers,
  type Plan,
  type Reason,
  type Remedy,
} from "../../edits";
import type { Occurrence } from "../../rules/finding";
import type { Context } from "../context";
import { locationOf, type Match } from "../places";
import { ClientCommand, counted, type RemedyParams, ServerCommand } from "../protocol";
import type { Fix, FixMaker } from "./fix";

/** Whether an edit can be made at all is told from this many copies. */
const MOST_TRIED = 4;

export function titleOf(remedy: Remedy, count: number): string {
  const copies = count === 1 ? "the other copy" : `the ${count} other copies`;
  if (remedy === "extract") return "Extract to an include";
  return remedy === "link"
    ? `Keep this copy, and link ${copies} to it`
    : `Use this wording in ${counted(count, "other place")}`;
}

function trial(remedy: Remedy, { finding, here }: Match, twins: readonly Occurrence[], offers: Offers): Plan | Reason {
  const plan = planFor(remedy, { ...finding, occurrences: [here, ...twins.slice(0, MOST_TRIED)] }, here, offers);
  if (typeof plan === "string") return plan;
  const reasons = plan.changes.flatMap(({ outcome }) => (isWithheld(outcome) ? outcome : []));
  return reasons.length < plan.changes.length ? plan : (reasons[0] ?? "structure");
}

function fixFor(
  { client, uris }: Context,
  title: string,
  { finding, here }: Match,
  remedy: Remedy,
  withReworded?: boolean,
): Fix {
  const params: RemedyParams = { ...locationOf(uris, here), id: finding.id, remedy, withReworded };
  const command = client.extension && remedy === "extract" ? ClientCommand.extract : ServerCommand.mendCopies;
  return { title, command, args: [params] };
}

function extractionFixes(context: Context, match: Match, offers: Offers): Fix[] {
  const { finding, here, twins } = match;
  const title = titleOf("extract", twins.length);
  const isVerbatim = (twin: Occurrence): boolean => wordingOf(twin) === wordingOf(here);
  const plan = trial(
    "extract",
    match,
    twins.toSorted((a, b) => Number(isVerbatim(b)) - Number(isVerbatim(a))),
    offers,
  );
  if (typeof plan === "string") return [{ title, withheld: plan }];
  if (context.client.extension) return [fixFor(context, `${title}...`, match, "extract")];
  // Other editors take or leave an edit whole.
  const made = plan.changes.slice(1).filter(({ outcome }) => !isWithheld(outcome));
  const hasReworded = made.some(({ isOptional }) => isOptional) || !(finding.partial || twins.every(isVerbatim));
  return [
    ...(made.some(({ isOptional }) => !isOptional) ? [fixFor(context, title, match, "extract")] : []),
    ...(hasReworded ? [fixFor(context, `${title}, reworded copies too`, match, "extract", true)] : []),
  ];
}

export const allCopiesFixes: FixMaker = (context, view, match, offers) => {
  const { client } = context;
  const { finding, here, twins } = match;
  if (!isRepetition(finding) || !client.appliesEdits || !view.project.layout.canStore) return [];
  const fixes = client.createsFiles ? extractionFixes(context, match, offers) : [];
  // With one twin, its own fixes do the same.
  if (twins.length < 2) return fixes;
  const reworded = twins.filter((twin) => wordingOf(twin) !== wordingOf(here));
  for (const [remedy, others] of [
    ["link", twins],
    ["align", reworded],
  ] as const) {
    if (others.length === 0) continue;
    const [title, plan] = [titleOf(remedy, others.length), trial(remedy, match, others, offers)];
    fixes.push(typeof plan === "string" ? { title, withheld: plan } : fixFor(context, title, match, remedy));
  }
  return fixes;
};
