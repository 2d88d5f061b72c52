import { tally } from "../../collections";
import { compareText } from "../../content";
import type { Finding } from "../../rules/finding";
import { identityOf } from "../../prose";
import type { Prose } from "../../prose/types";
import { RULES } from "../../rules";
import { disputedIn, fingerprintOf } from "./sentences";
import type { Baseline, BaselineEntry, CopiesOf } from "./types";

function accepting(findings: readonly Finding[], copiesOf: CopiesOf): Omit<Baseline, "paths" | "others"> {
  const reported = findings.filter(({ kind, quiet, baselined }) => RULES[kind].canBeBaselined && (!quiet || baselined));
  const accepted = reported.filter(({ generated }) => !generated);
  const generated = new Set(
    reported.flatMap(({ generated }) =>
      generated?.evidence === "marker" ? generated.folder : (generated?.paths ?? []),
    ),
  );
  const disputed = new Set(accepted.flatMap((finding) => disputedIn(finding, identityOf)));

  const repeated = new Map<string, BaselineEntry>();
  const sentences = accepted.flatMap(({ occurrences }) => occurrences.flatMap(({ sentences }) => sentences));
  for (const { text, run } of sentences) {
    const identity = identityOf(text);
    const entry = repeated.get(identity) ?? { text, count: copiesOf(identity) };
    // A cell or a line of code is no sentence of its page, so only those in findings are recorded.
    const isStandIn = run < 0;
    repeated.set(identity, {
      text: compareText(text, entry.text) < 0 ? text : entry.text,
      count: entry.count + Number(isStandIn),
      differs: isStandIn || disputed.has(identity) || entry.differs,
    });
  }
  return { identityOf, generated: [...generated].sort(), repeated };
}

/** Accepts the docs as they stand. The result does not depend on the order or the names of the pages. */
export function baselineOf(findings: readonly Finding[], pages: Iterable<Prose>, paths: readonly string[]): Baseline {
  const byPage = Array.from(pages, ({ sentences }) => sentences.map(({ text }) => identityOf(text)));
  const copies = tally(byPage.flat());
  const accepted = accepting(findings, (identity) => copies.get(identity) ?? 0);
  const others = byPage.map((identities) =>
    identities
      .filter((identity) => !accepted.repeated.has(identity))
      .map(fingerprintOf)
      .sort()
      .join(""),
  );
  return { ...accepted, paths, others: others.filter(Boolean).sort() };
}

/**
 * One that is never stored, and reads no pages but those about to change. It spells out their lone sentences too, so that
 * a small edit to one does not make its old look-alike a new repeat.
 */
export function baselineBefore(changing: readonly Prose[], findings: readonly Finding[], copiesOf: CopiesOf): Baseline {
  const accepted = accepting(findings, copiesOf);
  const repeated = new Map(accepted.repeated);
  for (const { text } of changing.flatMap(({ sentences }) => sentences)) {
    const identity = identityOf(text);
    if (!repeated.has(identity) && copiesOf(identity) === 1) repeated.set(identity, { text, count: 1 });
  }
  return { ...accepted, repeated, paths: [], others: [], copiesOf };
}
