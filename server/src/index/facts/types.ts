import type { Sentence, Span } from "../../prose";
import type { Claim } from "../../text";

/** A heading, a term or a table's row that describes one named thing. */
export interface Entry {
  readonly name: string;
  readonly form: "heading" | "term" | "row";
  /** Its offset in the source, which tells it from the page's other entries. */
  readonly start: number;
}

/** A value that a page gives for a key: one attribute of a thing that it names or describes. */
export interface KeyedFact extends Omit<Claim, "isOfEntry">, Pick<Sentence, "section" | "alternative"> {
  /** That of `name`, if the fact stands in it. */
  readonly entry?: Omit<Entry, "name">;
  /** Of its sentence, or of the one after `source`. */
  readonly index: number;
  /** Where it stands in a heading or a cell, and how it reads. */
  readonly source?: Span & { readonly text: string };
}
