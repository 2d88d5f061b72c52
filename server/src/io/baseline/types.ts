/** A sentence of an accepted finding. */
export interface BaselineEntry {
  /** As `Sentence.text`. */
  readonly text: string;
  /** How many places held it. */
  readonly count: number;
  /** It is where the copies of an accepted `drift` or `conflict` differ. */
  readonly differs?: boolean;
}

/** How many places a sentence has in all the docs. */
export type CopiesOf = (identity: string) => number;

/** The docs as they stood when their findings were accepted. It names no file, line, group or passage. */
export interface Baseline {
  /** A sentence's identity, under the normalisation that the baseline was written with. */
  readonly identityOf: (text: string) => string;
  /** The files and folders that were read, from the root. */
  readonly paths: readonly string[];
  /** The generated pages, or folders of them, that were accepted, whatever they come to hold. */
  readonly generated: readonly string[];
  /** By identity. */
  readonly repeated: ReadonlyMap<string, BaselineEntry>;
  /** For each page, the fingerprints of its other sentences, among which another model may find repetition. */
  readonly others: readonly string[];
  /** Takes the place of `others` in a baseline that is not stored. */
  readonly copiesOf?: CopiesOf;
}
