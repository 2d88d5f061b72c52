// From judged pairs to findings, for the whole corpus or for a part of it, under the settings as they now stand.
import type { Pair } from "../detect/candidates";
import type { Steps } from "../collections";
import { conflictsOf, disputesIn, questionOn } from "../detect/conflicts";
import { driftsOf } from "../detect/drift";
import type { Revision } from "../detect/edits";
import { repetitionsIn } from "../detect/findings";
import { matchesOf, withMatches, type Matches } from "../detect/matches";
import { bridged, doubtfulTwinsIn, nearCopiesIn, questionsOn } from "../detect/nearCopies";
import { keyOf, placesIn, textIn, type Stretch } from "../detect/places";
import { rank, type Reported } from "../detect/rank";
import { scopesOf } from "../detect/scopes";
import type { Siblings } from "../detect/siblings";
import { missedAdditions, missedEdits, staleOf } from "../detect/stale";
import { twinsOf } from "../detect/twins";
import type { Finding } from "../rules/finding";
import type { TextPair } from "../model/types";
import { applyBaseline } from "../io/baseline";
import { zoneOf as zoneIn } from "../io/configuration";
import { paced } from "../io/pace";
import type { Detector } from "./detector";
import type { Settings } from "./settings";
import type { RunOptions } from "./types";

export interface Likeness {
  readonly firm: Matches;
  /** With the doubtful twins too, which can hold two copies of a passage together. */
  readonly loose: Matches;
}

export interface Material extends Likeness {
  readonly stretches: readonly Stretch[];
  readonly revisions: readonly Revision[];
  readonly siblings: Siblings;
}

function thresholdsOf({ configuration, loaded }: Settings): Record<"chosen" | "match" | "inPassage", number> {
  const { same } = loaded.model.thresholds;
  const { severity, sensitivity, threshold: chosen = same[sensitivity] } = configuration;
  // With paraphrases off, one reworded copy must not take the verbatim copies beside it out of the report.
  const match = severity.paraphrase === "off" ? Infinity : chosen;
  // Inside a copied passage less than the model's threshold is enough, since the neighbours vouch for the rest.
  return { chosen, match, inPassage: isLenient(configuration) ? same.high : match };
}

function isLenient({ threshold, severity }: Settings["configuration"]): boolean {
  return threshold === undefined && severity.paraphrase !== "off";
}

export function* likenessIn(pairs: readonly Pair[], { corpus }: Detector, settings: Settings): Steps<Likeness> {
  const { match } = thresholdsOf(settings);
  const firm = yield* matchesOf(pairs, corpus, settings.labels, match);
  return {
    firm,
    loose: withMatches(firm, isLenient(settings.configuration) ? yield* doubtfulTwinsIn(pairs, match) : []),
  };
}

/** The findings in rank order, and the firm matches with those that their passages vouch for. */
export async function reportedIn(
  { firm, loose, stretches, revisions, siblings }: Material,
  detector: Detector,
  settings: Settings,
  run: RunOptions,
): Promise<{ reported: Reported[]; matches: Matches }> {
  const { corpus } = detector;
  const { configuration, labels, kept, loaded } = settings;
  const { severity, minimumWords } = configuration;
  const { chosen, inPassage } = thresholdsOf(settings);
  const zoneOf = (name: string): string | undefined => zoneIn(configuration, name);
  const step = <Result>(steps: Steps<Result>): Promise<Result> => paced(steps, run.signal);

  const scopes = scopesOf(stretches, zoneOf);
  const copies = await step(nearCopiesIn(scopes, loose, minimumWords));
  const edits = revisions.flatMap(({ edits }) =>
    edits.map(({ before, after }): TextPair => [textIn(before), textIn(after)]),
  );
  const neighbours = await detector.neighboursOf(
    edits.map(([before]) => before),
    run,
  );
  const onEdits = edits.flatMap((edit) => [
    edit,
    ...neighbours.get(edit[0])!.flatMap(({ text }) => edit.map((version): TextPair => [version, text])),
  ]);
  const disputes = await step(disputesIn(scopes, detector.candidates.versionsOf, labels));
  const questions = [...(await step(questionsOn(copies))), ...onEdits, ...disputes.map(questionOn)];
  const verdictOn = await detector.ask(questions, run);
  const matches = await step(bridged(firm, copies, verdictOn, inPassage));

  const twins = await step(
    twinsOf({ corpus, revisions, neighbours, verdictOn, labels, threshold: chosen, minimumWords, zoneOf }),
  );
  const misses = [
    ...(await step(missedEdits(twins, verdictOn))),
    ...(await step(missedAdditions(copies, revisions, matches))),
  ];
  const told = new Set(misses.flatMap(({ after }) => placesIn(after).map(keyOf)));
  const isTold = (spot: Stretch): boolean => placesIn(spot).some((place) => told.has(keyOf(place)));

  const rules = { minimumWords, kept, stock: loaded.model.thresholds.stock, siblings };
  const drifts = await step(driftsOf(copies, matches, verdictOn, rules, isTold));
  const drifted = new Set(drifts.flatMap(({ finding }) => finding.occurrences.map(({ spot }) => spot!.wording)));
  const reported = [
    ...staleOf(misses, kept),
    ...drifts,
    ...conflictsOf(disputes, verdictOn, rules, (spot) => isTold(spot) || drifted.has(textIn(spot))),
    ...(await step(repetitionsIn(scopes, matches, rules))),
  ].filter(({ finding }) => severity[finding.kind] !== "off");
  return { reported: await step(rank(reported)), matches };
}

export function withBaseline(reported: readonly Reported[], { baseline }: Settings): Finding[] {
  const findings = reported.map(({ finding }) => finding);
  return baseline ? applyBaseline(findings, baseline).toSorted((a, b) => Number(a.quiet) - Number(b.quiet)) : findings;
}
