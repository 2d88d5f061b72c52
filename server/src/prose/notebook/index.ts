import type { FormatDefinition } from "../format";
import { readMarkdown } from "../markdown";
import { scanMaths } from "../markdown/maths";
import { NotebookSource } from "./source";

/** The end of one of the strings that a cell's lines are kept in, and the start of the next. */
const SEAM = /(?<!\\)",\s*"/g;
/** An encoded picture. */
const BULK = /[A-Za-z\d+/]{1000,60000}/g;

function unwrap(slice: string): string {
  try {
    return JSON.parse(`"${slice.replace(SEAM, "")}"`) as string;
  } catch {
    // It was selected in an editor that shows the cell.
    return slice;
  }
}

/** The Markdown cells of a Jupyter notebook. */
export const notebook: FormatDefinition = {
  extensions: ["ipynb"],
  languages: [],
  read: (text, builder) => readMarkdown(text, builder, { scan: scanMaths }),
  wrapper: {
    open: (source) => new NotebookSource(source),
    unwrap,
    // The first characters may belong to an escape.
    lighten: (source) => source.replace(BULK, (bulk) => bulk.slice(0, 5).padEnd(bulk.length)),
  },
};
