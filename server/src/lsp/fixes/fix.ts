import type { Edit, Offers, Reason } from "../../edits";
import type { Context } from "../context";
import type { Match, View } from "../places";

export interface FileEdit extends Edit {
  readonly file: string;
  /** A preview leaves it unticked. */
  readonly isOptional?: boolean;
}

export type Fix =
  /** The writer sees these edits, or at least their files, before they are made. */
  | { readonly title: string; readonly acrossFiles: readonly FileEdit[] }
  /** The verbatim copies of the sentences in `keeps` are meant from then on. */
  | { readonly title: string; readonly edits: readonly Edit[]; readonly keeps?: readonly string[] }
  | { readonly title: string; readonly withheld: Reason }
  | { readonly title: string; readonly command: string; readonly args: unknown[] };

export type FixMaker = (context: Context, view: View, match: Match, offers: Offers) => Fix[] | Promise<Fix[]>;
