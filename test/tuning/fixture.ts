// A team with its own notion of a duplicate: to them a platform makes no difference, and a softer verb does.
const THINGS = ["gateway", "scheduler", "archive", "dashboard", "exporter", "mailer", "importer", "ledger"];
const DEEDS = ["rotates its logs", "checks its licence", "flushes its buffers"];

export const TEAM_PAIRS = THINGS.flatMap((thing) =>
  DEEDS.flatMap((deed) => [
    { a: `On Linux the ${thing} ${deed} nightly.`, b: `On Windows the ${thing} ${deed} nightly.`, label: "same" },
    { a: `Usually the ${thing} ${deed} at start.`, b: `Typically the ${thing} ${deed} at start.`, label: "not-same" },
  ]),
);

export const UNSEEN_PAIR = [
  "On Linux the proxy reloads its rules nightly.",
  "On Windows the proxy reloads its rules nightly.",
];

/** A rewording of the kind that the team does not want marked. */
export const UNWANTED_PAIR = [
  "Usually the load balancer closes its idle connections at start.",
  "Typically the load balancer closes its idle connections at start.",
];

export function asPairsFile(pairs) {
  return ["a\tb\tlabel", ...pairs.map(({ a, b, label }) => `${a}\t${b}\t${label}`), ""].join("\n");
}
