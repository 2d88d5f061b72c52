/** What stands before a file's path on a line that includes it, and then the path. */
const INCLUDE =
  /(?:include(?:::|_relative |: | ?\[[^\]\r\n]{0,200}\]\(| |\} )|-8<-{1,9}|\{!|^import .{0,200} from)[ >]{0,9}["']?([^\s"'()[\]]{0,300}\.[a-z]+)/gim;

/** The paths of the files that a page includes, as they are written, in any generator's syntax. */
export function includedPathsIn(source: string): string[] {
  return [...new Set(Array.from(source.matchAll(INCLUDE), ([, path]) => path!))];
}
