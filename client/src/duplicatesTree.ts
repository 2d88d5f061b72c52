import { EventEmitter, ThemeIcon, type TreeDataProvider, TreeItem, TreeItemCollapsibleState, Uri } from "vscode";
import {
  captionOf,
  ClientCommand,
  counted,
  type Duplicate,
  type DuplicateGroup,
  IS_WARNING,
  type Kind,
  KIND_NAMES,
  MOST_FILES_KEPT,
  nameOfPlace,
  percent,
  type Place,
  type SectionPlace,
} from "../../server/src/lsp/protocol";
import { shorten } from "./text";

export type Node =
  | { readonly type: "group"; readonly id: string; readonly group: DuplicateGroup }
  | { readonly type: "duplicate"; readonly id: string; readonly duplicate: Duplicate }
  | { readonly type: "place"; readonly id: string; readonly duplicate: Duplicate; readonly place: Place };

const ICONS: Readonly<Record<Kind, string>> = {
  exact: "copy",
  paraphrase: "quote",
  conflict: "warning",
  drift: "git-compare",
  overlap: "combine",
  stale: "history",
};
const MAX_LABEL_LENGTH = 90;
const MAX_TITLE_LENGTH = 40;

function sectionName({ path, scope, title }: SectionPlace): string {
  return scope === "page" ? path : `${path} › ${shorten(title, MAX_TITLE_LENGTH) || "opening"}`;
}

function sectionsItem({ sides, summary }: NonNullable<DuplicateGroup["sections"]>, hasWarning: boolean): TreeItem {
  const item = new TreeItem(sides.map(sectionName).join(" ↔ "), TreeItemCollapsibleState.Collapsed);
  const [here, there] = sides.map((side) => `${side.path}, ${captionOf(side)}`);
  item.description = summary;
  item.tooltip = `${summary}.\nHere: ${here}\nThere: ${there}`;
  item.iconPath = new ThemeIcon(hasWarning ? "warning" : "split-horizontal");
  item.contextValue = "sections";
  item.command = { title: "Open Side by Side", command: ClientCommand.openSections, arguments: [...sides] };
  return item;
}

/** It outlasts an edit that changes which of two sections comes first. */
function idOf({ files, sections }: DuplicateGroup): string {
  const parts = sections?.sides.map(({ uri, scope, title, nth }) => [uri, scope, title, nth].join(" ")).sort();
  return (parts ?? files.map(({ uri }) => uri)).join(" ");
}

function groupItem({ files, sections, duplicates }: DuplicateGroup): TreeItem {
  if (sections)
    return sectionsItem(
      sections,
      duplicates.some(({ kind }) => IS_WARNING[kind]),
    );
  const paths = files.map(({ path }) => path);
  const more = paths.length > 2 ? ` and ${counted(paths.length - 2, "more file")}` : "";
  const label = paths.length === 1 ? `Within ${paths[0]}` : paths.slice(0, 2).join(" ↔ ") + more;
  const item = new TreeItem(label, TreeItemCollapsibleState.Expanded);
  item.description = counted(
    duplicates.reduce((sum, { sentences }) => sum + sentences, 0),
    "sentence",
  );
  item.tooltip = paths.join("\n");
  item.iconPath = new ThemeIcon(paths.length === 1 ? "file" : "files");
  item.contextValue = paths.length > 1 && paths.length <= MOST_FILES_KEPT ? "files" : "group";
  return item;
}

function duplicateItem({ kind, score, quiet, sentences, summary, places, isRepetition }: Duplicate): TreeItem {
  const item = new TreeItem(summary ?? shorten(places[0]!.text, MAX_LABEL_LENGTH), TreeItemCollapsibleState.Collapsed);
  item.description = [
    kind === "paraphrase" || kind === "overlap" ? `${KIND_NAMES[kind]} ${percent(score)}` : KIND_NAMES[kind],
    ...(sentences > 1 ? [counted(sentences, "sentence")] : []),
    ...(places.length > 2 ? [counted(places.length, "place")] : []),
    ...(quiet ? ["quiet"] : []),
  ].join(" · ");
  item.tooltip = [...new Set(places.map(({ text }) => text))].slice(0, 3).join("\n\n");
  item.iconPath = new ThemeIcon(ICONS[kind]);
  item.contextValue = (quiet ? "quietDuplicate" : "duplicate") + (isRepetition ? " repeated" : "");
  item.command = { title: "Open Side by Side", command: ClientCommand.openSideBySide, arguments: places.slice(0, 2) };
  return item;
}

function placeItem(place: Place, { kind, places, isRepetition }: Duplicate): TreeItem {
  const item = new TreeItem(nameOfPlace(place));
  item.description =
    place === places[0] ? (kind === "stale" ? "edited" : "original") : shorten(place.text, MAX_LABEL_LENGTH);
  item.tooltip = place.text;
  item.resourceUri = Uri.parse(place.uri);
  item.contextValue = (place === places[0] ? "original" : "copy") + (isRepetition ? ` repeated ${kind}` : "");
  item.command = { title: "Open", command: ClientCommand.openPlace, arguments: [place] };
  return item;
}

/** Pairs of sections and groups of files, then what they share, then its places. Ids outlast edits, so what is folded stays folded. */
export class DuplicatesTree implements TreeDataProvider<Node> {
  private groups: readonly DuplicateGroup[] = [];
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  show(groups: readonly DuplicateGroup[]): void {
    if (JSON.stringify(groups) === JSON.stringify(this.groups)) return;
    this.groups = groups;
    this.changed.fire();
  }

  getChildren(node?: Node): Node[] {
    switch (node?.type) {
      case undefined:
        return this.groups.map((group) => ({ type: "group", id: idOf(group), group }));
      case "group":
        return node.group.duplicates.map((duplicate) => ({
          type: "duplicate",
          id: `${node.id} ${duplicate.id}`,
          duplicate,
        }));
      case "duplicate": {
        const { id, duplicate } = node;
        return duplicate.places.map((place, index) => ({ type: "place", id: `${id} ${index}`, duplicate, place }));
      }
      case "place":
        return [];
    }
  }

  getTreeItem(node: Node): TreeItem {
    if (node.type === "group") return { ...groupItem(node.group), id: node.id };
    const item = node.type === "place" ? placeItem(node.place, node.duplicate) : duplicateItem(node.duplicate);
    return { ...item, id: node.id };
  }
}
