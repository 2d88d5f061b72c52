/** A half-open stretch of a string, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One sentence. The span is its place in the source, with markup that it opens or closes. */
export interface Sentence extends Span {
  /** What the model reads: no markup, single spaces, straight quotes, NFC, and inline code in single backticks. */
  readonly text: string;
  readonly container: "paragraph" | "item" | "cell";
  /** The paragraph, item or cell that holds it, which is what `sayonce-ignore-next` skips. */
  readonly block: Span;
  /**
   * Sentences with the same number follow each other with only prose between them. A heading, a code block,
   * a cell's edge, a tab's edge or ignored text starts a new run.
   */
  readonly run: number;
  /** Index into `Prose.sections`, or -1 before the first heading. */
  readonly section: number;
  /** Set inside one of several alternatives that a reader chooses between, such as tabs. */
  readonly alternative?: { readonly set: number; readonly option: number };
  /** In a notebook, the number of its cell, from 1. */
  readonly cell?: number;
  /** Where its links lead, if it has any: an address as written or defined, or `ref:` and a name from another page. */
  readonly links?: readonly string[];
}

/** A block of code. The span is the code, without its fences. */
export interface Sample extends Span, Pick<Sentence, "section" | "alternative"> {
  /** As the page names it, or "". */
  readonly language: string;
  /** The index of the first sentence after it. */
  readonly next: number;
}

/** A heading and all that it governs, subsections included. */
export interface Section extends Span {
  readonly title: string;
  readonly level: number;
  /** Index of the enclosing section, or -1. */
  readonly parent: number;
  /** The fragment that links to it: the explicit one, else the format's usual slug. */
  readonly anchor: string;
}

export interface Prose {
  /**
   * In source order, short ones included. Headings and text under a directive are left out. An aside, such as a footnote
   * inside another sentence or a component's attribute, comes at the end of its section.
   */
  readonly sentences: readonly Sentence[];
  readonly sections: readonly Section[];
  /** In source order. Those under a directive are left out. */
  readonly samples: readonly Sample[];
}

/** What a cell holds, with or without words. `text` is as a sentence's. */
export interface Cell extends Span, Pick<Sample, "section" | "alternative" | "next"> {
  readonly text: string;
}

/** Its rows, the header first. An empty cell is `undefined`, and so is one that a directive leaves out. */
export type Table = readonly (readonly (Cell | undefined)[])[];

export interface ProseWithTables extends Prose {
  readonly tables: readonly Table[];
}

export type MarkKind =
  /** Emphasis, and any other way to set words apart. */
  | "style"
  | "code"
  | "lineBreak"
  /** Its target is an address. */
  | "link"
  /** A link whose target is a name, defined somewhere else. */
  | "reference"
  | "variable"
  | "note"
  | "image"
  | "anchor"
  | "comment"
  /** Any other markup: a component, a template's tag, a list of attributes. */
  | "tag";

/** Something in a block or a heading besides plain words. The span covers all of it, with the words that it encloses. */
export interface Mark extends Span {
  readonly kind: MarkKind;
  readonly words?: Span;
  /** Where a link has its address, or a reference or a variable its name. */
  readonly target?: Span;
}

/** What the place of a block means for an edit to it. */
export interface Setting {
  /** It is the first block of a note, a warning or a like box. */
  readonly opensCallout?: boolean;
  /** It is in a table that is drawn to a width. */
  readonly isDrawn?: boolean;
  /** It is HTML, in which Markdown is not read: to every parser, or to those that pass over a whole element. */
  readonly html?: "block" | "element";
}

export type Directive =
  "sayonce-ignore-next" | "sayonce-ignore-previous" | "sayonce-disable" | "sayonce-enable" | "sayonce-disable-file";
