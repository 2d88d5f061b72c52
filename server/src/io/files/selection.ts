import { basename, dirname } from "node:path";
import { formatOf } from "../../prose";
import { globTest, prefixesOf, type PathTest } from "../configuration/globs";
import type { Configuration } from "../configuration/types";
import { isInternalFolder, isRecordFolder, isRecordOrData, isToolFolder } from "./default-exclusions";

/** What the configuration and the default exclusions select, by root-relative path alone. */
export class Selection {
  private readonly isIncluded: PathTest;
  private readonly isExcluded: PathTest;
  /** The files and folders that `include` spells out, which the default exclusions give way to. */
  private readonly spelledOut: ReadonlySet<string>;

  constructor({ include, exclude }: Configuration) {
    this.isIncluded = include.length === 0 ? () => true : globTest(include);
    this.isExcluded = globTest(exclude);
    this.spelledOut = new Set(include.flatMap((glob) => glob.split(/[\\/]/)));
  }

  entersFolder(path: string): boolean {
    const name = basename(path);
    if (isInternalFolder(name) || this.isExcluded(path)) return false;
    return this.spelledOut.has(name) || !(isToolFolder(name) || isRecordFolder(name));
  }

  takesFile(path: string): boolean {
    const name = basename(path);
    if (!formatOf(name) || this.isExcluded(path) || !prefixesOf(path).some(this.isIncluded)) return false;
    return this.spelledOut.has(name) || !(name.startsWith(".") || isRecordOrData(name, basename(dirname(path))));
  }
}
