// Everything that the server and the VS Code client say to each other beyond standard LSP.
import { type Location, NotificationType, type Range, RequestType } from "vscode-languageserver-protocol";
import { INCLUDE_NAME, REMEDIES, type Remedy } from "../edits/remedy";
import type { Outcome } from "../report/headline";
import { captionOf } from "../report/sections/phrases";
import { type ShownPiece, type ShownRow, RELATION_NAMES } from "../report/sections/shown";
import type { SectionName } from "../report/sections/types";
import { byKind } from "../rules";
import { counted, percent } from "../rules/phrases";
import type { Generated, Kind } from "../rules/finding";
import type { Progress, SearchHit } from "../engine/types";
import type { Label } from "../model/types";

export { headlineOf, headlineOfPair, isRelevant, relationOf, soleRowOf, type Headline } from "../report/headline";
export { captionOf, counted, INCLUDE_NAME, percent, REMEDIES, RELATION_NAMES };
export type { Kind, Label, ShownPiece, ShownRow };

export const KIND_NAMES: Readonly<Record<Kind, string>> = byKind(({ title }) => title);
/** By default. */
export const IS_WARNING: Readonly<Record<Kind, boolean>> = byKind(({ severity }) => severity === "warning");

export function summaryOf({ folder, pages, findings }: Generated): string {
  return `${counted(findings, "repetition")} in ${counted(pages, "generated page")}${folder && ` of ${folder}`}`;
}

export const NOTEBOOK_TYPE = "jupyter-notebook";

/** In a notebook that is open, it is in a cell's own document. In one that is not, it is in the JSON. */
export interface CellLocation extends Location {
  /** The number of the notebook's cell, from 1. */
  readonly cell?: number;
}

/** `guide/a.md:12` or `tour.ipynb, cell 3`. */
export function nameOfPlace({ path, range, cell }: Pick<Place, "path" | "range" | "cell">): string {
  return cell ? `${path}, cell ${cell}` : `${path}:${range.start.line + 1}`;
}

/** To keep all repetition between files records each pair of them. */
export const MOST_FILES_KEPT = 6;

export interface InitializationOptions {
  /** The client is Sayonce's own extension: it has the theme colours, the client commands and the status item. */
  readonly extension?: boolean;
  /** With `false`, the server never runs git, and compares a file with how it was when it was opened. */
  readonly trusted?: boolean;
}

/** Commands that the server runs, through `workspace/executeCommand`. */
export const ServerCommand = {
  /** Takes the twin's `Location`. */
  openTwin: "sayonce.openTwin",
  /** Takes a URI and the `id` of a finding in that file. */
  keep: "sayonce.keep",
  /** Takes a URI and the `id` of a finding in that file that stands for generated pages. */
  exclude: "sayonce.exclude",
  /** Takes a URI and the sentences of a wording whose verbatim copies are meant. */
  keepWording: "sayonce.keepWording",
  /** Takes `RemedyParams`. */
  mendCopies: "sayonce.mendCopies",
  /** Takes two URIs or more. */
  keepBetween: "sayonce.keepBetween",
  /** Takes `LabelParams`. */
  label: "sayonce.label",
  /** For editors with no preview or no edits in quick fixes. Takes an edit, its documents' versions, and any question. */
  applyEdit: "sayonce.applyEdit",
} as const;

/** Commands that the extension runs. Unless it says otherwise, each takes one `Location` for each place. */
export const ClientCommand = {
  /** Takes `RemedyParams`. */
  extract: "sayonce.extractToInclude",
  openPlace: "sayonce.openPlace",
  openSideBySide: "sayonce.openSideBySide",
  comparePlaces: "sayonce.comparePlaces",
  /** Takes two of `SectionPlace`. */
  openSections: "sayonce.openSections",
} as const;

/** The location is the copy that stays, or whose source the include gets. */
export interface RemedyParams extends Location {
  readonly id: string;
  readonly remedy: Remedy;
  /** The include's name, with no folder and no extension. */
  readonly name?: string;
  /** For editors whose preview has no ticks: the include takes the place of reworded copies too. */
  readonly withReworded?: boolean;
}

/** The file that an extraction would make, and any setting that the site needs for it. */
export const IncludeRequest = new RequestType<RemedyParams, { name: string; path: string; setting?: string }, void>(
  "sayonce/include",
);

export interface LabelParams {
  /** Any document of the root whose labels these are. Without it, the first workspace folder's. */
  readonly uri?: string;
  readonly pairs: readonly { readonly a: string; readonly b: string }[];
  readonly label: Label | "not-same";
}

/** The theme colours of attention, from faint to strong. Shade n has the nth; shade 0 has none. */
export const SHADE_COLORS = [
  "sayonce.lowAttentionBackground",
  "sayonce.mediumAttentionBackground",
  "sayonce.highAttentionBackground",
] as const;

export interface ShadedWord {
  /** The word is `start` to `end` of its sentence's text. */
  readonly start: number;
  readonly end: number;
  readonly attention: number;
  readonly shade: number;
  readonly differs: boolean;
  /** Index of a word in the other sentence, or -1. */
  readonly alignedWith: number;
}

export interface ShadedSentence {
  readonly text: string;
  readonly words: readonly ShadedWord[];
}

export interface Place extends CellLocation {
  /** The file's path below its root. */
  readonly path: string;
  /** The prose there, without markup. */
  readonly text: string;
}

export interface Status {
  /** Set while an analysis takes long enough to notice. */
  readonly progress?: Progress;
  /** False until every root has been analysed once, or has failed. */
  readonly ready: boolean;
  readonly files: number;
  /** The files that look like docs and were not read, such as "44 .tex files", or "". */
  readonly notRead: string;
  /** A sentence for each thing that was not read or not compared. */
  readonly notes: readonly string[];
  /** Those that are reported: not the quiet ones. */
  readonly findings: number;
  readonly models: readonly string[];
  /** In Restricted Mode git is not run, so `stale` knows only what has been edited since the server started. */
  readonly isGitOff: boolean;
  /** The URI of a root whose model was fine-tuned from an older one than now ships. */
  readonly outdatedRoot?: string;
  readonly problems: readonly string[];
  /** The stored files that some of the problems are in, each once, with its first faulty line if any, one-based. */
  readonly faultyFiles: readonly { readonly uri: string; readonly line?: number }[];
  /** Grows whenever the findings may have changed. */
  readonly revision: number;
}

export const StatusNotification = new NotificationType<Status>("sayonce/status");

export interface Duplicate {
  readonly id: string;
  readonly kind: Kind;
  readonly score: number;
  readonly quiet: boolean;
  readonly sentences: number;
  /** Each place says the same and no more, so any one can stand for all. */
  readonly isRepetition: boolean;
  /** Set where it stands for all the repetition in generated pages. */
  readonly summary?: string;
  /** The original comes first. */
  readonly places: readonly Place[];
}

export interface SectionPlace extends Omit<SectionName, "file"> {
  readonly uri: string;
  readonly path: string;
}

/** The findings that two sections share, or else the same files, in their order. */
export interface DuplicateGroup {
  /** Set where they are those of two sections that cover the same ground. */
  readonly sections?: { readonly sides: readonly [SectionPlace, SectionPlace]; readonly summary: string };
  readonly files: readonly { readonly uri: string; readonly path: string }[];
  readonly duplicates: readonly Duplicate[];
}

export interface DuplicatesParams {
  readonly kinds: readonly Kind[];
  readonly quiet: boolean;
}

/** The findings across the workspace: the pairs of sections first, then the other groups by their best finding. */
export const DuplicatesRequest = new RequestType<DuplicatesParams, DuplicateGroup[], void>("sayonce/duplicates");

export interface SectionsParams {
  readonly sides: readonly [SectionPlace, SectionPlace];
  /** The model judges what the findings leave unmatched, which may take seconds. */
  readonly closely: boolean;
}

export interface SectionsResult {
  /** Where the text under the heading of each side stands now, or null if it has gone. */
  readonly sides: readonly (CellLocation | null)[];
  readonly rows: readonly ShownRow<ShownPiece & CellLocation>[];
}

/** Two sections as they now stand, with their matching statements aligned. */
export const SectionsRequest = new RequestType<SectionsParams, SectionsResult, void>("sayonce/sections");

/** A link to the second section, in the form that the page of the first needs. */
export const SectionLinkRequest = new RequestType<Pick<SectionsParams, "sides">, string, void>("sayonce/sectionLink");

/** Text to compare or to search for. Where the server has read `uri`, it takes the prose in `range` instead. */
export interface Passage {
  readonly text: string;
  /** The text has no markup. */
  readonly isPlain?: boolean;
  readonly uri?: string;
  /** An empty range means the sentence at the cursor. */
  readonly range?: Range;
}

/** A passage's sentences without their markup. It fails where there are none. */
export const ProseRequest = new RequestType<Passage, string, void>("sayonce/prose");

export interface ComparedSentence extends ShadedSentence {
  /** Among the sentences of its passage. */
  readonly index: number;
  /** Set where it was read in the passage's document. */
  readonly range?: Range;
}

export interface ComparisonRow {
  readonly a?: ComparedSentence;
  readonly b?: ComparedSentence;
  /** Set where the row has both sides. */
  readonly verdict?: Outcome & { readonly score: number };
}

export interface ComparisonResult {
  readonly score: number;
  readonly label: Label;
  readonly model: string;
  readonly rows: readonly ComparisonRow[];
  /** False where there is no folder to keep labels in. */
  readonly canLabel: boolean;
}

/** Two passages, aligned sentence by sentence. */
export const CompareRequest = new RequestType<{ a: Passage; b: Passage }, ComparisonResult, void>("sayonce/compare");

export interface Hit
  extends Place, Pick<SearchHit, "relevance" | "score" | "label" | "isCopy" | "isHeading" | "matches"> {
  readonly section: string;
  /** What to compare the passage with: for several sentences, the hit's paragraph. */
  readonly passage: Location;
}

/** The sentences and headings that are most relevant to a passage, other than its own. */
export const SearchRequest = new RequestType<Passage, Hit[], void>("sayonce/search");

export interface OutlineEntry extends Location {
  readonly path: string;
  /** The section's title after those of its parents. Empty for a whole file. */
  readonly titles: readonly string[];
}

/** Every file that has been read, each followed by its sections. */
export const OutlineRequest = new RequestType<null, OutlineEntry[], void>("sayonce/outline");

export interface ShadedRange {
  readonly range: Range;
  readonly shade: number;
}

/** The attention on the words of the reported sentences in a stretch of an open document. */
export const AttentionRequest = new RequestType<Location, ShadedRange[], void>("sayonce/attention");

/** Names a root by any document or folder in it. Without `uri`, the first workspace folder. */
export interface RootParams {
  readonly uri?: string;
}

export interface PairToLabel {
  readonly a: ShadedSentence;
  readonly b: ShadedSentence;
  readonly places: readonly [Place, Place];
}

export interface LabelQueue {
  /** The root's URI. */
  readonly uri: string;
  readonly labelled: number;
  /** How many more labels fine-tuning needs: in all, that are `same`, and that are neither that nor `overlap`. */
  readonly lacking: Readonly<Record<"all" | "same" | "others", number>>;
  readonly pairs: readonly PairToLabel[];
}

/** The unlabelled pairs that would teach the model most. */
export const LabelQueueRequest = new RequestType<RootParams, LabelQueue, void>("sayonce/labelQueue");

/** Takes back the last label of a pair. */
export const UnlabelRequest = new RequestType<RootParams & { a: string; b: string }, null, void>("sayonce/unlabel");

export interface FineTuneParams extends RootParams {
  readonly backend: "auto" | "node" | "wasm";
  readonly tfjsNode?: string;
}

export interface FineTuneResult {
  /** The root's URI. */
  readonly uri: string;
  readonly adopted: boolean;
  readonly summary: string;
  /** The report, as a page with no script. */
  readonly page: string;
}

/** Trains on the root's labels, and adopts the model if it is better. Only a trusted workspace may ask. */
export const FineTuneRequest = new RequestType<FineTuneParams, FineTuneResult, void>("sayonce/fineTune");

export const FineTuneProgress = new NotificationType<{ message: string }>("sayonce/fineTuneProgress");

/** The client's commands that the report's buttons run, with the root's URI. */
export const ReportCommand = { adopt: "sayonce.adoptModel", revert: "sayonce.revertModel" } as const;

/** Adopts the model that the root's last fine-tuning made. */
export const AdoptRequest = new RequestType<RootParams, FineTuneResult, void>("sayonce/adopt");

/** Goes back to the model in use before the last adoption, and says which that is. `page` is the last report, renewed. */
export const RevertRequest = new RequestType<RootParams, { summary: string; page?: string }, void>("sayonce/revert");

export interface PairsProblem {
  /** One-based. */
  readonly line: number;
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** The bad rows and contradictory labels in the text of a `.pairs` file. */
export const CheckPairsRequest = new RequestType<{ text: string }, PairsProblem[], void>("sayonce/checkPairs");
