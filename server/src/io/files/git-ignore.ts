import ignore, { type Ignore } from "ignore";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitFoldersOf, readIfPresent } from "../git/folder";
import { nearestWith, pathInside } from "./root";

/** The rules that hold in a folder, with paths that start at `top`. */
interface Rules {
  readonly top: string;
  readonly matcher: Ignore;
}

async function repositoryExcludes(top: string): Promise<string> {
  return existsSync(join(top, ".git")) ? readIfPresent(join((await gitFoldersOf(top)).common, "info", "exclude")) : "";
}

/** Rewrites the patterns of a folder's ignore file to start at the top, so that one list holds git's precedence. */
function rebase(patterns: string, folder: string): string[] {
  const lines = patterns.split(/\r?\n/).filter((line) => line.trim() !== "" && !line.startsWith("#"));
  if (folder === "") return lines;
  const prefix = folder.replace(/[\\*?[\]]/g, "\\$&");
  return lines.map((line) => {
    const negation = line.startsWith("!") ? "!" : "";
    const pattern = line.slice(negation.length);
    const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
    return `${negation}/${prefix}/${isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
  });
}

const newMatcher = (): Ignore => ignore({ ignorecase: process.platform !== "linux", allowRelativePaths: true });

/** Git's ignore rules, read from its files. Git itself is not run, because a repository can make it run programs. */
export class GitIgnore {
  private readonly rules = new Map<string, Promise<Rules>>();
  private top: string;

  constructor(root: string) {
    this.top = nearestWith(".git", root) ?? root;
  }

  /** Drops the rules from above a root that they ignore whole: whoever checks such a folder means its files. */
  async startAt(root: string): Promise<void> {
    if (root === this.top || !(await this.ignores(root, true))) return;
    this.top = root;
    this.rules.clear();
  }

  async ignores(path: string, isFolder: boolean): Promise<boolean> {
    const { top, matcher } = await this.rulesIn(dirname(path));
    const inside = pathInside(top, path);
    return Boolean(inside) && matcher.ignores(isFolder ? `${inside}/` : inside!);
  }

  private rulesIn(folder: string): Promise<Rules> {
    const rules = this.rules.get(folder) ?? this.load(folder);
    this.rules.set(folder, rules);
    return rules;
  }

  private async load(folder: string): Promise<Rules> {
    const isTop = !pathInside(this.top, folder) || existsSync(join(folder, ".git"));
    const inherited = isTop
      ? { top: folder, matcher: newMatcher().add(rebase(await repositoryExcludes(folder), "")) }
      : await this.rulesIn(dirname(folder));
    const own = rebase(await readIfPresent(join(folder, ".gitignore")), pathInside(inherited.top, folder) ?? "");
    return own.length === 0 ? inherited : { top: inherited.top, matcher: newMatcher().add(inherited.matcher).add(own) };
  }
}
