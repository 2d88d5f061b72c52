import { commands, type Disposable, type Memento, window } from "vscode";
import {
  ClientCommand,
  counted,
  type DuplicatesParams,
  DuplicatesRequest,
  type Kind,
  KIND_NAMES,
  type Place,
  type RemedyParams,
  REMEDIES,
  ServerCommand,
} from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { DuplicatesTree, type Node } from "./duplicatesTree";
import { openSideBySide } from "./navigation";
import type { Server } from "./server";

const VIEW = "sayonce.duplicates";
const KINDS = Object.keys(KIND_NAMES) as Kind[];

/** Holds what is hidden, so that a kind added later is shown. */
interface Filter {
  readonly hidden: readonly Kind[];
  readonly quiet: boolean;
}
const FILTER_KEY = "duplicatesFilter";

async function askForFilter({ hidden, quiet }: Filter): Promise<Filter | undefined> {
  const kinds = KINDS.map((id) => ({ id, label: KIND_NAMES[id], picked: !hidden.includes(id) }));
  const quietOnes = {
    id: "quiet",
    label: "Quiet ones too",
    description: "stock phrases and kept repetitions",
    picked: quiet,
  };
  const picked = await window.showQuickPick([...kinds, quietOnes], { title: "Show in Duplicates", canPickMany: true });
  const ids = picked?.map(({ id }) => id);
  return ids && { hidden: KINDS.filter((kind) => !ids.includes(kind)), quiet: ids.includes(quietOnes.id) };
}

function messageFor(count: number, pairs: number, { hidden, quiet }: Filter): string {
  const found = count > 0 ? counted(count, "duplicate") + (quiet ? ", with the quiet ones" : "") : "No duplicates";
  const sections =
    pairs > 0 ? ` ${counted(pairs, "pair")} of sections ${pairs === 1 ? "covers" : "cover"} the same ground.` : "";
  return `${found}.${sections}${hidden.length > 0 ? ` The filter hides: ${hidden.map((kind) => KIND_NAMES[kind]).join(", ")}.` : ""}`;
}

/** The row's own copy stays, or else the original. */
function mend(node: Node, remedy: RemedyParams["remedy"]): Thenable<unknown> | undefined {
  if (node.type !== "duplicate" && node.type !== "place") return undefined;
  const { uri, range } = node.type === "place" ? node.place : node.duplicate.places[0]!;
  const params: RemedyParams = { uri, range, id: node.duplicate.id, remedy };
  return commands.executeCommand(remedy === "extract" ? ClientCommand.extract : ServerCommand.mendCopies, params);
}

/** The original, and the copy that the row stands for. */
function pairAt(node: Node): [Place, Place] {
  if (node.type === "group") return pairAt({ ...node, type: "duplicate", duplicate: node.group.duplicates[0]! });
  const [original, firstCopy] = node.duplicate.places;
  return [original!, node.type === "place" && node.place !== original ? node.place : firstCopy!];
}

async function keep(node: Node): Promise<unknown> {
  if (node.type === "group" && !node.group.sections)
    return commands.executeCommand(ServerCommand.keepBetween, ...node.group.files.map(({ uri }) => uri));
  for (const { places, id } of node.type === "group" ? node.group.duplicates : [node.duplicate])
    if (!(await commands.executeCommand(ServerCommand.keep, places[0]!.uri, id))) return false;
  return true;
}

export function registerDuplicatesView(server: Server, state: Memento): Disposable[] {
  const tree = new DuplicatesTree();
  const view = window.createTreeView(VIEW, { treeDataProvider: tree, showCollapseAll: true });
  const filter = (): Filter => state.get(FILTER_KEY, { hidden: [], quiet: false });
  let shown: string | undefined;

  const refresh = async (): Promise<void> => {
    const { status, revision } = server;
    const { hidden, quiet } = filter();
    const params: DuplicatesParams = { kinds: KINDS.filter((kind) => !hidden.includes(kind)), quiet };
    const wanted = JSON.stringify([revision, params]);
    if (!view.visible || wanted === shown) return;
    shown = wanted;
    const groups = typeof status === "string" ? [] : await server.request(DuplicatesRequest, params);
    if (shown !== wanted) return;
    tree.show(groups);
    const count = new Set(groups.flatMap(({ duplicates }) => duplicates.map(({ id }) => id))).size;
    const pairs = groups.filter(({ sections }) => sections).length;
    // A panel that holds one view shows neither its title nor its description.
    view.badge = count > 0 ? { value: count, tooltip: counted(count, "duplicate") } : undefined;
    if (status === "stopped") view.message = "Sayonce is not running.";
    else if (status === "starting" || !status.ready) view.message = "Reading the workspace…";
    else view.message = [messageFor(count, pairs, { hidden, quiet }), ...status.problems].join(" ");
  };
  const refreshQuietly = (): void => void refresh().catch((error: Error) => server.log.warn(error.message));

  return [
    view,
    server.onDidChangeStatus(refreshQuietly),
    view.onDidChangeVisibility(refreshQuietly),
    command("sayonce.showDuplicates", async () => {
      await server.start();
      await commands.executeCommand(`${VIEW}.focus`);
    }),
    command("sayonce.filterDuplicates", async () => {
      await state.update(FILTER_KEY, (await askForFilter(filter())) ?? filter());
      await refresh();
    }),
    command("sayonce.duplicates.openSideBySide", (node: Node) => openSideBySide(...pairAt(node))),
    command("sayonce.duplicates.compare", (node: Node) =>
      commands.executeCommand(ClientCommand.comparePlaces, ...pairAt(node)),
    ),
    command("sayonce.duplicates.keep", keep),
    ...REMEDIES.map((remedy) => command(`${VIEW}.${remedy}`, (node: Node) => mend(node, remedy))),
  ];
}
