import { posix } from "node:path";
import { formatOf, type Format } from "../../prose";
import { globOf, globTest, prefixesOf, type PathTest } from "../configuration/globs";
import type { Configuration } from "../configuration/types";
import { isInternalFolder, isRecordFolder, isRecordOrData, isToolFolder } from "./default-exclusions";

/** Why a path is not read, as the writer is told. All but the first are by the writer's choice or by design. */
export const LEFT_OUT = {
  format: 'not in a format that Sayonce reads (see "include" in .sayonce.json)',
  excluded: 'it matches "exclude" in .sayonce.json',
  notIncluded: 'it does not match "include" in .sayonce.json',
  ignored: "git ignores it",
  tool: 'hidden, or a tool\'s own (to check it, name it in "include")',
  record: 'a changelog, a licence or data (to check it, name it in "include")',
  nested: "it has a .sayonce.json of its own",
} as const;
export type LeftOut = keyof typeof LEFT_OUT;

/** It ends in a name or in an extension, and so does not take whatever a folder holds. */
const NAMES_FILES = /(?:^|[\\/])[^*?\\/]+$|\.[^*?\\/.]+$/;

/** What the configuration and the default exclusions select, by root-relative path alone. */
export class Selection {
  private readonly isIncluded: PathTest;
  private readonly isExcluded: PathTest;
  private readonly isNamed: PathTest;
  private readonly formats: readonly (readonly [PathTest, Format])[];
  /** The files and folders that `include` spells out, which the default exclusions give way to. */
  private readonly spelledOut: ReadonlySet<string>;

  constructor({ include, exclude }: Configuration) {
    const globs = include.map(globOf);
    const matches = globTest(globs);
    this.isIncluded = globs.length === 0 ? () => true : (path) => prefixesOf(path).some(matches);
    this.isExcluded = globTest(exclude);
    this.isNamed = globTest(globs.filter((glob) => glob !== "." && NAMES_FILES.test(glob)));
    this.formats = include.flatMap((entry) =>
      typeof entry === "string" ? [] : [[globTest([entry.files]), entry.as] as const],
    );
    this.spelledOut = new Set(globs.flatMap((glob) => glob.split(/[\\/]/)));
  }

  formatOf(path: string): Format | undefined {
    const chosen = this.formats.findLast(([matches]) => matches(path))?.[1] ?? formatOf(path);
    if (chosen || !this.isNamed(path)) return chosen;
    return /^(?:\.text)?$/.test(posix.extname(path)) ? "text" : "markdown";
  }

  /** Undefined for a folder that is entered. */
  whyNotFolder(path: string): LeftOut | undefined {
    const name = posix.basename(path);
    if (isInternalFolder(name)) return "tool";
    if (this.isExcluded(path)) return "excluded";
    if (this.spelledOut.has(name)) return undefined;
    return isToolFolder(path) ? "tool" : isRecordFolder(name) ? "record" : undefined;
  }

  /** Undefined for a file that is read. */
  whyNotFile(path: string): LeftOut | undefined {
    const name = posix.basename(path);
    if (this.isExcluded(path)) return "excluded";
    if (!this.isIncluded(path)) return "notIncluded";
    if (!this.spelledOut.has(name)) {
      // A name such as `.cursorrules` is that of a format.
      if (name.startsWith(".") && !(posix.extname(name) === "" && formatOf(name))) return "tool";
      if (isRecordOrData(name, posix.basename(posix.dirname(path)))) return "record";
    }
    return this.formatOf(path) ? undefined : "format";
  }
}

const selections = new WeakMap<Configuration, Selection>();

export function selectionOf(configuration: Configuration): Selection {
  if (!selections.has(configuration)) selections.set(configuration, new Selection(configuration));
  return selections.get(configuration)!;
}
