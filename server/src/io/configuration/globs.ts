import picomatch from "picomatch";

export type PathTest = (rootRelativePath: string) => boolean;

/**
 * Tests paths with forward slashes against globs. As in `.gitignore`, a glob with no slash before its end matches
 * at any depth, and any other starts at the root.
 */
export function globTest(globs: readonly string[]): PathTest {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => {
    const pattern = glob
      .normalize("NFC")
      .replace(/\\(?![[\](){}])/g, "/")
      .replace(/\/+$/, "");
    if (pattern === "" || pattern === ".") return "**";
    return pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`;
  });
  // Folders such as `(marketing)` are common in sites, so parentheses stand for themselves.
  const literal = patterns.map((pattern) => pattern.replace(/(?<!\\)[()]/g, "\\$&"));
  const matches = picomatch(literal, { dot: true, windows: false, noextglob: true });
  return (path) => matches(path.normalize("NFC"));
}

/** The glob of an entry of `include`. */
export function globOf(entry: string | { readonly files: string }): string {
  return typeof entry === "string" ? entry : entry.files;
}

const MAX_WILDCARDS = 10;
const MAX_WILDCARDS_IN_NAME = 5;

function wildcardsIn(glob: string): number {
  return glob.match(/\*+|\{/g)?.length ?? 0;
}

/** Why a glob is refused, if it is. Each wildcard multiplies the time that a match can take. */
export function faultOfGlob(glob: string): string | undefined {
  if (glob.length > 1000) return "must be at most 1000 characters long";
  if (glob.startsWith("!")) return 'must not start with "!": use "include" and "exclude" together';
  if (/^[A-Za-z]:[\\/]|(^|[\\/])\.\.([\\/]|$)/.test(glob)) return "must be relative to this folder, and inside it";
  const namesAreSimple = glob.split(/[\\/]/).every((name) => wildcardsIn(name) <= MAX_WILDCARDS_IN_NAME);
  if (namesAreSimple && wildcardsIn(glob) <= MAX_WILDCARDS) return undefined;
  return `must have at most ${MAX_WILDCARDS} stars and braces, and ${MAX_WILDCARDS_IN_NAME} between two slashes`;
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
export function prefixesOf(path: string): string[] {
  return [...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)), path];
}
