import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Location, Range } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { isWithin } from "../io/files";
import type { Cells } from "./cells";

/** False for the name of a buffer that has no file. */
export function isOnDisk(file: string): boolean {
  return isAbsolute(file);
}

/** How a file is named to the reader. */
export function pathBelow(root: string, file: string): string {
  return isOnDisk(file) ? relative(root, file).replaceAll(sep, "/") : URI.parse(file).path;
}

/** Resolves links and letter case in as much of the path as exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** The one place where URIs become the engine's file names and back. Every spelling of a file gets the same name. */
export class Uris {
  private readonly spellings = new Map<string, string>();
  private readonly notebooks = new Map<string, Cells>();
  private folders: readonly { real: string; spelled: string }[] = [];

  /** Undefined for schemes such as `git:`, whose documents would duplicate the file that they show. */
  fileOf(uri: string): string | undefined {
    const parsed = URI.parse(uri);
    if (parsed.scheme === "untitled") return parsed.toString();
    if (parsed.scheme === "file") return realPath(parsed.fsPath);
    return [...this.notebooks].find(([, { documents }]) => documents.some((cell) => cell.uri === uri))?.[0];
  }

  /** A link that has been deleted no longer leads anywhere, so a change is announced under the link's own name too. */
  changedPathsOf(uri: string): string[] {
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== "file") return [];
    return [...new Set([realPath(fsPath), join(realPath(dirname(fsPath)), basename(fsPath))])];
  }

  /** The URI under which the client knows the file: that of its open document, else one below a workspace folder. */
  uriOf(file: string): string {
    const spelling = this.spellings.get(file);
    if (spelling !== undefined || !isOnDisk(file)) return spelling ?? file;
    const folder = this.folders.find(({ real }) => isWithin(real, file));
    return URI.file(folder ? join(folder.spelled, relative(folder.real, file)) : file).toString();
  }

  /** In an open notebook, the part of the range that is in its first cell. */
  locationOf(file: string, range: Range): Location {
    return this.notebooks.get(file)?.split(range)[0] ?? { uri: this.uriOf(file), range };
  }

  /** Where a range that the client gives is in its file's source. That differs only for a notebook's cell. */
  rangeInSource(uri: string, range: Range): Range {
    return [...this.notebooks.values()].map((cells) => cells.inSource(uri, range)).find(Boolean) ?? range;
  }

  spell(file: string, uri: string | undefined, cells?: Cells): void {
    if (cells) this.notebooks.set(file, cells);
    else this.notebooks.delete(file);
    if (uri === undefined) this.spellings.delete(file);
    else this.spellings.set(file, uri);
  }

  /** Returns the paths of the folders that are on disk. */
  setFolders(uris: readonly string[]): string[] {
    this.folders = uris
      .map((uri) => URI.parse(uri))
      .filter(({ scheme }) => scheme === "file")
      .map(({ fsPath }) => ({ real: realPath(fsPath), spelled: fsPath }));
    return this.folders.map(({ real }) => real);
  }
}
