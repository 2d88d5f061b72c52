import { compareText } from "../../content";
import type { Finding } from "../../rules/finding";
import { identityOf } from "../../prose";
import type { Prose } from "../../prose/types";
import { RULES } from "../../rules";
import { recordedCopies } from "./allowances";
import { disputedIn, fingerprintOf, placesIn } from "./sentences";
import type { Baseline, BaselineEntry } from "./types";

/** Accepts the docs as they stand. The result does not depend on the order or the names of the pages. */
export function baselineOf(findings: readonly Finding[], pages: Iterable<Prose>, paths: readonly string[]): Baseline {
  const reported = findings.filter(({ kind, quiet, baselined }) => RULES[kind].canBeBaselined && (!quiet || baselined));
  const accepted = reported.filter(({ generated }) => !generated);
  const generated = new Set(
    reported.flatMap(({ generated }) =>
      generated?.evidence === "marker" ? generated.folder : (generated?.paths ?? []),
    ),
  );
  const isRepeated = placesIn(accepted, identityOf);
  const disputed = new Set(accepted.flatMap((finding) => disputedIn(finding, identityOf)));

  const repeated = new Map<string, BaselineEntry>();
  const others: string[] = [];
  for (const { sentences } of pages) {
    const fingerprints: string[] = [];
    for (const sentence of sentences) {
      const identity = identityOf(sentence.text);
      if (!isRepeated.has(identity)) {
        fingerprints.push(fingerprintOf(identity));
        continue;
      }
      const { text, count } = repeated.get(identity) ?? { text: sentence.text, count: 0 };
      repeated.set(identity, {
        text: compareText(sentence.text, text) < 0 ? sentence.text : text,
        count: count + 1,
        differs: disputed.has(identity) || undefined,
      });
    }
    if (fingerprints.length > 0) others.push(fingerprints.sort().join(""));
  }
  // A cell or a line of code is no sentence of its page, so only those in findings are recorded.
  for (const { text, run } of accepted.flatMap(({ occurrences }) =>
    occurrences.flatMap(({ sentences }) => sentences),
  )) {
    const identity = identityOf(text);
    if (run < 0) repeated.set(identity, { text, count: (repeated.get(identity)?.count ?? 0) + 1, differs: true });
  }
  return { identityOf, paths, generated: [...generated].sort(), repeated, others: others.sort() };
}

/** Spells out the pages' lone sentences too, so that a small edit to one does not make its old look-alike a new repeat. */
export function withEditable(baseline: Baseline, pages: readonly Prose[]): Baseline {
  const repeated = new Map(baseline.repeated);
  for (const { text } of pages.flatMap(({ sentences }) => sentences)) {
    const identity = identityOf(text);
    if (!repeated.has(identity) && recordedCopies(baseline, identity) === 1) repeated.set(identity, { text, count: 1 });
  }
  return { ...baseline, repeated };
}
