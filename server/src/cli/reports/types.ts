import type { Finding, Occurrence } from "../../rules/finding";
import type { Analysis } from "../../engine/types";
import type { BaselineEntry } from "../../io/baseline";
import type { Severity } from "../../io/configuration/types";
import type { Coverage } from "../../io/files";
import type { SectionPair, SideBySide } from "../../report/sections/types";
import type { Excuse } from "../excuses";

export interface ReportedFinding extends Finding {
  readonly root: string;
  readonly severity: Severity;
  /** Its kind is configured as a hint, which fails a check only if `--fail-on` names it. */
  readonly isHint: boolean;
  /** With `--since`: why it fails the check only if `--fail-on` names its kind. */
  readonly excuse?: Excuse;
  /** The place to annotate: as far as one can tell, the one that the writer has just touched. */
  readonly focus: Occurrence;
}

export interface ReportedSections extends SectionPair<ReportedFinding> {
  sideBySide(): SideBySide;
}

export interface BaselineOutcome {
  readonly file: string;
  readonly updated: boolean;
  /** How many findings it accepts. */
  readonly accepted: number;
  /** The entries that it no longer needs, or that the update has dropped. */
  readonly unused: readonly BaselineEntry[];
}

/** What `check` has to say, in any format. */
export interface Report extends Pick<Analysis, "stats" | "skipped"> {
  readonly modelId: string;
  readonly coverage: Coverage;
  /** The most worthwhile first. */
  readonly findings: readonly ReportedFinding[];
  /** Works out the pairs of sections that hold some of `findings`, the weightiest first. */
  readonly sections: () => readonly ReportedSections[];
  /** How many quiet findings are left out, other than those of a baseline. */
  readonly hidden: number;
  readonly baselines: readonly BaselineOutcome[];
  readonly since?: string;
  /** The findings that make the check fail. */
  readonly failing: readonly ReportedFinding[];
  /** The arguments with which another command gets the same findings. */
  readonly scope: readonly string[];
}
