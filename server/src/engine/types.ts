import type { Finding, Occurrence, Range } from "../rules/finding";
import type { Judged } from "../rules/notion";
import type { Label, Model, Opinion, SidePair, TextPair, Verdict } from "../model/types";
import type { Ruling } from "../rules/ruling";
import type { MarkedWords } from "./explain";
import type { Format } from "../prose/formats";
import type { Span } from "../prose/types";
import type { Document } from "../index/document";
import type { Baseline, BaselineEntry } from "../io/baseline";
import type { Configuration, ConfigurationProblem } from "../io/configuration/types";
import type { Coverage } from "../io/files";
import type { StoredProblem } from "../io/stored";
import type { SectionName, SectionPair, SideBySide } from "../report/sections/types";

export interface Progress {
  readonly phase: "reading" | "encoding" | "searching" | "judging" | "verifying";
  readonly done: number;
  readonly total: number;
}

export interface RunOptions {
  readonly onProgress?: (progress: Progress) => void;
  /** Aborting rejects the call and keeps the work done so far for the next. */
  readonly signal?: AbortSignal;
}

export interface FocusOptions {
  /**
   * Files and folders, absolute or from the root. Only the findings with a place in them are wanted, which spares
   * the model most of its work when there is no cache.
   */
  readonly focus?: readonly string[];
  /** Other versions of files in the focus. The findings in text that such a version has too are not wanted. */
  readonly otherVersions?: ReadonlyMap<string, Document>;
}

export interface AnalyseOptions extends RunOptions, FocusOptions {}

export type { Document };

/** By file. A document is unpacked when it is asked for. */
export interface Documents {
  has(file: string): boolean;
  get(file: string): Document | undefined;
  keys(): Iterable<string>;
  values(): Iterable<Document>;
  /** What is known of each without unpacking it. `includes` has paths as they are written. */
  list(): Iterable<Pick<Document, "file" | "format"> & { readonly includes: readonly string[] }>;
}

export interface Analysis {
  /** The most worthwhile first, quiet ones included. Kept repetitions are quiet. */
  readonly findings: readonly Finding[];
  /** The pairs of sections, or of pages, that cover the same ground and have a finding that is not quiet. The weightiest first. */
  readonly sections: readonly SectionPair[];
  readonly stats: { readonly files: number; readonly sentences: number };
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  /** The findings with an occurrence in the file. */
  findingsIn(file: string): readonly Finding[];
  /** How many findings pass the test. Quicker than to filter `findings`. */
  count(test: (finding: Pick<Finding, "kind" | "quietReason">) => boolean): number;
  /** `sections` for another choice of findings. The others still count as what two sections share. */
  sectionsAmong<Own extends Pick<Finding, "id">>(findings: readonly Own[]): SectionPair<Own>[];
  /** Aligns any two sections by their findings, quiet ones included, and by what they have word for word. */
  sideBySide(a: SectionName, b: SectionName): SideBySide;
  /** The documents as they were read. */
  readonly documents: Documents;
  /** Accepts the docs as they stand, before a change to the files. It is not for storing. Use it before the next `analyse`. */
  baselineBefore(files: Iterable<string>): Baseline;
  /** Holds the findings against another baseline than the workspace's. Use it before the next `analyse`. */
  against(baseline: Baseline): {
    readonly accepted: ReadonlySet<Finding>;
    /** Those that are quiet as boilerplate, and were not when the baseline was written. */
    readonly spread: ReadonlySet<Finding>;
    unused(): BaselineEntry[];
  };
}

export interface Indexed extends Pick<Analysis, "stats" | "skipped"> {
  /** A whole `analyse` has much to do, so one with a `focus` would end far sooner. */
  readonly hasMuchToDo: boolean;
}

export interface SearchHit extends Omit<Occurrence, "role"> {
  /** How likely it is to be what was sought. Below a half, it is only the closest that there is. */
  readonly relevance: number;
  /** A heading stands in `sentences` as if it were one, and its `indexes` are empty. */
  readonly isHeading: boolean;
  /** The words of its sentence that answer to the text's. */
  readonly matches: readonly Span[];
  /** For a text of several sentences, the paragraph or items to set against it. Else its own range. */
  readonly passage: Range;
  /** The probability of `same`. */
  readonly score: number;
  readonly label: Label;
  /** It is the text, word for word. */
  readonly isCopy: boolean;
  readonly cosine: number;
}

export interface Nearest extends Omit<Occurrence, "role"> {
  readonly cosine: number;
  readonly ruling: Ruling;
}

export interface SearchOptions {
  readonly limit?: number;
  /** Leaves out what overlaps this place, so that a selection does not find itself. */
  readonly except?: { readonly file: string; readonly range: Range };
  readonly signal?: AbortSignal;
}

/** Source, or its sentences as `Sentence.text`. */
export type Text = string | readonly string[];

export interface CompareOptions {
  /** Of the source. The default is Markdown. */
  readonly format?: Format;
  readonly signal?: AbortSignal;
}

/** Two texts aligned sentence by sentence. A row with one side is a sentence that the other text lacks. */
export interface Comparison {
  /** The mean probability of `same` over the rows, by length. A lone sentence scores 0. */
  readonly score: number;
  readonly label: Label;
  readonly rows: readonly {
    readonly a?: string;
    readonly b?: string;
    /** Where each side starts among the sentences of its text. A side may be two that say what the other's one does. */
    readonly indexes: { readonly a?: number; readonly b?: number };
    readonly explanation?: Ruling & MarkedWords;
  }[];
}

/** Two sentences, as `Sentence.text`, with what the judge alone says of them. */
export interface JudgedPair {
  readonly a: string;
  readonly b: string;
  readonly verdict: Verdict;
}

export interface Observation extends Judged {
  /** The judge's verdict. */
  readonly first: Verdict;
  /** If both sentences are in the docs: what the verifier and the ranker read of them there, and the opinion on that. */
  readonly inPlace?: { readonly sides: SidePair; readonly features: readonly number[]; readonly opinion: Opinion };
}

export interface WorkspaceOptions {
  /** The files and folders to read, absolute or from the root. The default is the whole root; `[]` reads buffers only. */
  readonly paths?: readonly string[];
  /** Folders below the root that another workspace reads. */
  readonly nestedRoots?: readonly string[];
  /** The default is the root's `.sayonce/model`, else the shipped model. */
  readonly modelDirectory?: string;
  /** Where the index is cached, or `false` for nowhere. The default is the user's cache folder. */
  readonly cacheDirectory?: string | false;
  /** The findings to accept, or `false` for none. The default is the root's `.sayonce/baseline.json`, if it exists. */
  readonly baselineFile?: string | false;
  /** How many worker threads run the model, or 0 for none. The default leaves one core free. */
  readonly threads?: number;
  readonly onWarning?: (message: string) => void;
}

/** The docs under one root, kept up to date. Changes are cheap to announce, and take effect at the next `analyse`. */
export interface Workspace {
  readonly root: string;
  readonly model: Model;
  /** While `.sayonce.json` has problems, its valid keys apply and the others keep their last values. */
  readonly configuration: Configuration;
  /** What is wrong with `.sayonce.json` as it now stands. */
  readonly configurationProblems: readonly ConfigurationProblem[];
  /** What is wrong with the files in `.sayonce` as they now stand, one for each file. */
  readonly storedProblems: readonly StoredProblem[];
  /** What the last `analyse` did not read or compare. */
  readonly coverage: Coverage;

  /** The format that a file has by its name or by `include`, whether or not it is read. */
  formatOf(file: string): Format | undefined;

  /** The buffer wins over the disk until it is closed. `format` is for a buffer with no file. */
  setBuffer(file: string, source: string, format?: Format): void;
  closeBuffer(file: string): void;
  /** Gives a file's earlier text, against which `stale` is found: "" for a new file, or `undefined` to forget it. */
  setReference(file: string, source: string | undefined): void;
  /** Files or folders were created, changed or deleted: docs, ignore files, configuration, labels or the model. */
  changedOnDisk(paths: readonly string[]): void;

  /** Equals a fresh run on the same content. Calls queue, and none holds the event loop for long. */
  analyse(options?: AnalyseOptions): Promise<Analysis>;
  /** The first steps of `analyse`, which are all that `search` needs. */
  index(options?: RunOptions): Promise<Indexed>;
  /** The documents as the last `analyse` read them. */
  document(file: string): Document | undefined;
  documents(): Iterable<Document>;
  /** The sentences and headings indexed so far that are most relevant, the best first. Does not wait for `analyse`. */
  search(text: string, options?: SearchOptions): Promise<SearchHit[]>;
  /** Has the model pair off more of the statements that have no counterpart. It may take a few seconds. */
  lookCloser(sections: SideBySide, options?: Pick<RunOptions, "signal">): Promise<SideBySide>;
  /** The indexed sentence that comes closest to saying what this `Sentence.text` does. */
  nearest(text: string, options?: Omit<SearchOptions, "limit">): Promise<Nearest | undefined>;
  /** Judges as the findings do: by the labels, the configured threshold, and a sentence's place in the docs. */
  compare(a: Text, b: Text, options?: CompareOptions): Promise<Comparison>;
  /** All the pairs that the last `analyse` judged, reported or not, in an order that follows from their content. */
  candidates(): Iterable<JudgedPair>;
  /** What fine-tuning learns from. It may change with any release. */
  observe(pairs: readonly TextPair[], options?: RunOptions): Promise<Observation[]>;

  /** Appends to `.sayonce/labels.pairs`. The texts are `Sentence.text`. */
  label(
    pairs: readonly { readonly a: string; readonly b: string; readonly label: Label | "not-same" }[],
  ): Promise<void>;
  /** Removes the last row for the pair, if there is one. */
  unlabel(a: string, b: string): Promise<void>;
  /** Records in `.sayonce/kept.json` that this repetition is meant. */
  keep(finding: {
    readonly occurrences: readonly { readonly sentences: readonly { text: string }[] }[];
  }): Promise<void>;
  /** Records that all repetition between the two files is meant. */
  keepBetween(file: string, otherFile: string): Promise<void>;

  dispose(): Promise<void>;
}
