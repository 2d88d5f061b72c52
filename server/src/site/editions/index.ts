import type { Files } from "../types";
import { declaredEditions } from "./declared";
import { editionsByName } from "./siblings";
import { Tree } from "./tree";
import type { Edition } from "./types";

export type { Edition };

/** The versions and translations among some pages, which are named from the root. They come in the order of their paths. */
export function editionsOf(root: string, pages: readonly string[], files: Files): Edition[] {
  const tree = new Tree(pages);
  const declared = declaredEditions(root, tree, files);
  const settled = new Set(declared.flatMap(({ folders }) => folders));
  const guessed = editionsByName(tree).filter(({ path }) => !settled.has(path));
  return [...declared.flatMap(({ editions }) => editions), ...guessed].sort((a, b) => (a.path < b.path ? -1 : 1));
}
