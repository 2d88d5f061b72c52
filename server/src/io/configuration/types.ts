import type { Format } from "../../prose";
import type { Kind, Range, Severity } from "../../rules/finding";

export type { Severity };

/** An entry of `include` that says how its files are to be read. */
export interface Inclusion {
  readonly files: string;
  readonly as: Format;
}

/** `.sayonce.json` with its defaults filled in. Globs are relative to the root. */
export interface Configuration {
  readonly include: readonly (string | Inclusion)[];
  readonly exclude: readonly string[];
  readonly sensitivity: "low" | "normal" | "high";
  /** The lowest score reported. It overrides `sensitivity`. */
  readonly threshold?: number;
  readonly minimumWords: number;
  readonly severity: Readonly<Record<Kind, Severity>>;
  /** A sentence that holds one of these is left out. */
  readonly ignorePhrases: readonly string[];
  /** Folders that match are never compared with each other, in place of the versions and translations that are found. */
  readonly separate?: readonly string[];
}

export interface ConfigurationProblem {
  readonly message: string;
  readonly range: Range;
}

export interface LoadedConfiguration {
  readonly configuration: Configuration;
  readonly problems: readonly ConfigurationProblem[];
}
