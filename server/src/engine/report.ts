import { append, type Steps } from "../collections";
import type { Revision } from "../detect/edits";
import { Folding } from "../detect/generated";
import { rank } from "../detect/rank";
import { Siblings } from "../detect/siblings";
import type { Finding } from "../rules/finding";
import { paced } from "../io/pace";
import type { Detector } from "./detector";
import { likenessIn, reportedIn, withBaseline } from "./pipeline";
import { changesSince, previewOf, type Basis, type Report } from "./preview";
import type { References } from "./references";
import type { Settings } from "./settings";
import type { Document, RunOptions } from "./types";

function* reportOf(findings: readonly Finding[]): Steps<Report> {
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const { file } of finding.occurrences) if (byFile.get(file)?.at(-1) !== finding) append(byFile, file, finding);
    yield;
  }
  return { findings, findingsIn: (file) => byFile.get(file) ?? [] };
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((input, index) => input === b[index]);
}

/** Gives the last report again while nothing that it rests on has changed, as when a file is opened or saved. */
export class Reporter {
  private last: (Basis & { readonly rules: readonly unknown[]; readonly text: readonly unknown[] }) | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly references: References,
    private readonly documents: ReadonlyMap<string, Document>,
  ) {}

  async report(detector: Detector, run: RunOptions): Promise<Report> {
    const { settings, last } = this;
    const revisions = await this.revisions(detector, run);
    const [rules, text] = [this.rulesFor(detector), [detector.corpus.revision, ...revisions]];
    if (last && areSame(last.rules, rules) && areSame(last.text, text)) return last.report;

    const step = <Result>(steps: Steps<Result>): Promise<Result> => paced(steps, run.signal);
    const pages = new Map(detector.corpus.pages);
    const { firm, loose } = await step(likenessIn(await detector.match(run), detector, settings));
    const stretches = [...pages.values()].map((page) => ({ page, index: 0, length: page.statements.length }));
    const siblings = await step(Siblings.of(pages.values()));
    const material = { firm, loose, stretches, revisions, siblings };
    const { reported, matches } = await reportedIn(material, detector, settings, run);
    const folding = await step(Folding.of(reported, pages.values()));
    const ranked = await step(rank(reported.map((one) => folding.apply(one))));
    const report = await step(reportOf(withBaseline(ranked, settings)));
    detector.endRound();
    this.last = { rules, text, report, pages, firm: matches, loose, siblings, folding };
    return report;
  }

  /** There is none unless a few pages have been edited since the last report, and nothing else has changed. */
  async preview(detector: Detector, run: RunOptions): Promise<Report | undefined> {
    const { last } = this;
    const changes = last && areSame(last.rules, this.rulesFor(detector)) && changesSince(last, detector.corpus);
    if (!changes || changes.size === 0) return undefined;
    return previewOf(last, changes, await this.revisions(detector, run), detector, this.settings, run);
  }

  private rulesFor(detector: Detector): unknown[] {
    const { configuration, labels, kept, baseline } = this.settings;
    return [detector, configuration, labels, kept, baseline];
  }

  private async revisions({ corpus }: Detector, { signal }: RunOptions): Promise<Revision[]> {
    if (this.settings.configuration.severity.stale === "off") return [];
    return paced(this.references.revisions(corpus, this.documents), signal);
  }
}
