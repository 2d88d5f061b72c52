import type { Sites } from "../sites";
import type { Page } from "../types";

/** How a site keeps text in one file and includes it in several pages. */
export interface Partials {
  /** Where such files go. */
  readonly folder: string;
  readonly extension: string;
  /**
   * Where the directive may stand: anywhere (`inline`); on a line of its own, whose indentation each included line gets
   * (`line`); at the very start of a line (`margin`); or in the place of whole blocks (`block`).
   */
  readonly form: "inline" | "line" | "margin" | "block";
  /** The file's last line break comes along, and would end a paragraph. */
  readonly keepsLastBreak?: boolean;
  /** The file is read by itself: its links start from it, and it has none of a page's definitions. */
  readonly standsAlone?: boolean;
  /** A link may start at the site's folder, with a slash. */
  readonly hasRootLinks?: boolean;
  /** What the site's configuration still needs, as a sentence. */
  readonly setting?: string;
  /** What includes the file at this place. Undefined where nothing can. */
  directive(file: string, page: Page, offset: number): string | undefined;
  /** A line that the page also needs at its top. */
  preamble?(file: string, page: Page): string;
}

/** Undefined if this page cannot include a file. Nothing may be written outside `root`. */
export type PartialsFinder = (page: Page, sites: Sites, root: string) => Partials | undefined;
