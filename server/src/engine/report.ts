import { append, type Steps } from "../detect/collections";
import { driftsOf } from "../detect/drift";
import type { Revision } from "../detect/edits";
import { repetitionsIn } from "../detect/findings";
import { foldGenerated } from "../detect/generated";
import { matchesOf, withMatches } from "../detect/groups";
import { bridged, doubtfulTwinsIn, nearCopiesIn, questionsOn } from "../detect/nearCopies";
import { keyOf, placesIn, textIn, type Stretch } from "../detect/places";
import { rank } from "../detect/rank";
import { scopesOf } from "../detect/scopes";
import { Siblings } from "../detect/siblings";
import { missedAdditions, missedEdits, staleOf } from "../detect/stale";
import { twinsOf } from "../detect/twins";
import type { Finding } from "../detect/types";
import type { TextPair } from "../model/types";
import { applyBaseline } from "../workspace/baseline";
import { zoneOf as zoneIn } from "../workspace/configuration";
import { paced } from "../workspace/pace";
import type { Detector } from "./detector";
import type { References } from "./references";
import type { Settings } from "./settings";
import type { Analysis, Document, RunOptions } from "./types";

type Report = Pick<Analysis, "findings" | "findingsIn">;

/** From the indexed corpus to findings in rank order, under the settings as they now stand. */
async function findingsOf(
  detector: Detector,
  revisions: readonly Revision[],
  { configuration, labels, kept, baseline, loaded }: Settings,
  run: RunOptions,
): Promise<Finding[]> {
  const { corpus } = detector;
  const { thresholds } = loaded.model;
  const { severity, minimumWords, sensitivity, threshold: chosen = thresholds.same[sensitivity] } = configuration;
  // With paraphrases off, one reworded copy must not take the verbatim copies beside it out of the report.
  const threshold = severity.paraphrase === "off" ? Infinity : chosen;
  const zoneOf = (name: string): string | undefined => zoneIn(configuration, name);
  const step = <Result>(steps: Steps<Result>): Promise<Result> => paced(steps, run.signal);

  const scopes = scopesOf(corpus.pages.values(), zoneOf);
  // Inside a copied passage less than the model's threshold is enough, since the neighbours vouch for the rest.
  const isLenient = configuration.threshold === undefined && threshold <= 1;
  const pairs = await detector.match(run);
  const found = await step(matchesOf(pairs, corpus, labels, threshold));
  const doubtful = isLenient ? await step(doubtfulTwinsIn(pairs, threshold)) : [];
  const copies = await step(nearCopiesIn(scopes, withMatches(found, doubtful), minimumWords));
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
  const verdictOn = await detector.ask([...questionsOn(copies), ...onEdits], run);
  const matches = await step(bridged(found, copies, verdictOn, isLenient ? thresholds.same.high : threshold));

  const twins = await step(
    twinsOf({ corpus, revisions, neighbours, verdictOn, labels, threshold: chosen, minimumWords, zoneOf }),
  );
  const misses = [
    ...(await step(missedEdits(twins, verdictOn))),
    ...(await step(missedAdditions(copies, revisions, matches))),
  ];
  const told = new Set(misses.flatMap(({ after }) => placesIn(after).map(keyOf)));
  const isTold = (spot: Stretch): boolean => placesIn(spot).some((place) => told.has(keyOf(place)));

  const rules = {
    minimumWords,
    kept,
    stock: thresholds.stock,
    siblings: await step(Siblings.of(corpus.pages.values())),
  };
  const reported = [
    ...staleOf(misses, kept),
    ...(await step(driftsOf(copies, matches, verdictOn, rules, isTold))),
    ...(await step(repetitionsIn(scopes, matches, rules))),
  ].filter(({ finding }) => severity[finding.kind] !== "off");
  const folded = await step(foldGenerated(await step(rank(reported)), corpus.pages.values()));
  const findings = (await step(rank(folded))).map(({ finding }) => finding);
  return baseline ? applyBaseline(findings, baseline).toSorted((a, b) => Number(a.quiet) - Number(b.quiet)) : findings;
}

function* reportOf(findings: readonly Finding[]): Steps<Report> {
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const { file } of finding.occurrences) if (byFile.get(file)?.at(-1) !== finding) append(byFile, file, finding);
    yield;
  }
  return { findings, findingsIn: (file) => byFile.get(file) ?? [] };
}

/** Gives the last report again while nothing that it rests on has changed, as when a file is opened or saved. */
export class Reporter {
  private last: { readonly inputs: readonly unknown[]; readonly report: Report } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly references: References,
    private readonly documents: ReadonlyMap<string, Document>,
  ) {}

  async report(detector: Detector, run: RunOptions): Promise<Report> {
    const { settings, references } = this;
    const { corpus } = detector;
    const { configuration, labels, kept, baseline } = settings;
    const isWatching = configuration.severity.stale !== "off";
    const revisions = isWatching ? await paced(references.revisions(corpus, this.documents), run.signal) : [];
    const inputs = [detector, corpus.revision, configuration, labels, kept, baseline, revisions.length, ...revisions];
    if (this.last?.inputs.every((input, index) => input === inputs[index])) return this.last.report;
    const report = await paced(reportOf(await findingsOf(detector, revisions, settings, run)), run.signal);
    this.last = { inputs, report };
    return report;
  }
}
