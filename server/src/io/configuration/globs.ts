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

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
export function prefixesOf(path: string): string[] {
  return [...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)), path];
}
