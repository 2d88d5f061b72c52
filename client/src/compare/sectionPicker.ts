import Fuse from "fuse.js";
import { type QuickPickItem, ThemeIcon, window } from "vscode";
import { type OutlineEntry, OutlineRequest } from "../../../server/src/lsp/protocol";
import { accepted } from "../pick";
import type { Server } from "../server";
import { inert } from "../text";

interface Item extends QuickPickItem {
  readonly entry: OutlineEntry;
}

const MAX_ITEMS = 200;
const TYPING_PAUSE_MS = 80;

function itemOf(entry: OutlineEntry): Item {
  const { path, titles } = entry;
  return {
    entry,
    label: inert(titles.at(-1) ?? path),
    description: titles.length > 0 ? inert([path, ...titles.slice(0, -1)].join(" › ")) : undefined,
    iconPath: new ThemeIcon(titles.length > 0 ? "symbol-string" : "file"),
    // Fuse forgives the typing errors that VS Code's own filter would not.
    alwaysShow: true,
  };
}

export async function pickSection(server: Server): Promise<OutlineEntry | undefined> {
  const entries = await server.request(OutlineRequest, null);
  const fuse = new Fuse(entries, {
    keys: [
      { name: "title", weight: 2, getFn: ({ path, titles }) => titles.at(-1) ?? path },
      { name: "place", getFn: ({ path, titles }) => [path, ...titles].join(" ") },
    ],
    useTokenSearch: true,
    tokenMatch: "all",
    ignoreLocation: true,
    threshold: 0.4,
  });
  const pick = window.createQuickPick<Item>();
  pick.title = "Compare with a File or Section";
  pick.placeholder = "Type part of a path or a heading";
  const filter = (): void => {
    const query = pick.value.trim();
    const found = query === "" ? entries : fuse.search(query, { limit: MAX_ITEMS }).map(({ item }) => item);
    pick.items = found.slice(0, MAX_ITEMS).map(itemOf);
  };
  let timer: NodeJS.Timeout | undefined;
  pick.onDidChangeValue(() => {
    clearTimeout(timer);
    timer = setTimeout(filter, TYPING_PAUSE_MS);
  });
  filter();
  const item = await accepted(pick);
  clearTimeout(timer);
  return item?.entry;
}
