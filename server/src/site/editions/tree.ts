import { posix } from "node:path";
import { append } from "../../collections";

/** Nearly every folder has one of these, so they show no likeness. */
const FRONT_PAGE = /^(?:readme|_?index)\.\w+$/i;

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The pages of a root, by their paths from it. The root itself is "". */
export class Tree {
  readonly pages: ReadonlySet<string>;
  /** For each folder, those directly in it that hold pages. */
  readonly children = new Map<string, string[]>();
  private readonly below = new Map<string, string[]>();

  constructor(pages: readonly string[]) {
    this.pages = new Set(pages);
    for (const page of pages) {
      for (let folder = parentOf(page); folder !== ""; folder = parentOf(folder)) {
        if (!this.below.has(folder)) append(this.children, parentOf(folder), folder);
        append(this.below, folder, page);
      }
    }
  }

  has(folder: string): boolean {
    return this.below.has(folder);
  }

  /** Whether `other` has half of the folder's pages under the same names. Front pages count only if `isSure`. */
  mirrors(folder: string, other: string, isSure: boolean): boolean {
    const names = this.below.get(folder)!.map((page) => page.slice(folder.length + 1));
    const shared = names.filter((name) => this.pages.has(posix.join(other, name)));
    return 2 * shared.length >= names.length && (isSure || shared.some((name) => !FRONT_PAGE.test(name)));
  }
}
