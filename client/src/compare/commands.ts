import { type Disposable, env, type QuickPickItem, type Uri, window } from "vscode";
import type { Location } from "vscode-languageclient/node";
import { ClientCommand, CompareRequest, ProseRequest, SearchRequest } from "../../../server/src/lsp/protocol";
import { command } from "../commands";
import { itemsOf } from "../search";
import type { Server } from "../server";
import { inert, shorten } from "../text";
import { ComparisonPanel } from "./panel";
import { pickSection } from "./sectionPicker";
import { selectionIn, type Side, sideAt } from "./side";

interface Target extends QuickPickItem {
  /** A key binding may pass this to `sayonce.compareSelection`, to skip the question. */
  readonly id: string;
  choose(selection: Side): Promise<Side | undefined>;
}

const MAX_PREVIEW_LENGTH = 80;

function currentSelection(): Side {
  if (!window.activeTextEditor) throw new Error("Select some text in an editor first.");
  return selectionIn(window.activeTextEditor);
}

export function registerCompare(server: Server, extensionUri: Uri): Disposable[] {
  const panel = new ComparisonPanel(server, extensionUri);
  let marked: Side | undefined;

  const closest: Target = {
    id: "closest",
    label: "$(search-fuzzy) Closest Sentences in the Workspace…",
    async choose({ passage }) {
      const items = itemsOf(await server.request(SearchRequest, passage)).map((item) => ({
        ...item,
        alwaysShow: false,
      }));
      if (items.length === 0) throw new Error("No other sentences have been read yet.");
      const hit = (await window.showQuickPick(items, { title: "Compare with", matchOnDetail: true }))?.hit;
      return hit && sideAt(hit.passage);
    },
  };
  const clipboard: Target = {
    id: "clipboard",
    label: "$(clippy) Clipboard",
    async choose() {
      const text = await env.clipboard.readText();
      if (text.trim() === "") throw new Error("The clipboard holds no text.");
      return { name: "Clipboard", passage: { text } };
    },
  };
  const markedSelection = (): Target => ({
    id: "marked",
    label: "$(bookmark) Marked Selection",
    description: marked ? inert(shorten(marked.passage.text, MAX_PREVIEW_LENGTH)) : "none yet",
    choose: () =>
      marked ? Promise.resolve(marked) : Promise.reject(new Error('Run "Mark Selection for Compare" first.')),
  });
  const typed: Target = {
    id: "text",
    label: "$(edit) Text That I Type…",
    async choose() {
      const text = await window.showInputBox({ title: "Compare with", placeHolder: "A sentence or two" });
      return text?.trim() ? { name: "Typed text", passage: { text } } : undefined;
    },
  };
  const section: Target = {
    id: "section",
    label: "$(list-tree) File or Section…",
    async choose() {
      const entry = await pickSection(server);
      return entry && sideAt(entry, [entry.path, ...entry.titles.slice(-1)].join(" › "));
    },
  };

  const compare = async (a: Side, b: Side): Promise<void> => {
    panel.show(a, b, await server.request(CompareRequest, { a: a.passage, b: b.passage }));
  };

  return [
    panel,
    command("sayonce.compareSelection", async (id?: unknown) => {
      const selection = currentSelection();
      const text = await server.request(ProseRequest, selection.passage);
      const targets = [closest, clipboard, markedSelection(), typed, section];
      const title = `Compare “${inert(shorten(text, MAX_PREVIEW_LENGTH))}” with`;
      const target = targets.find((each) => each.id === id) ?? (await window.showQuickPick(targets, { title }));
      const other = await target?.choose(selection);
      if (other) await compare(selection, other);
    }),
    command("sayonce.markForCompare", async () => {
      const { name, passage } = currentSelection();
      // The words are kept and not the place, which later edits would move.
      marked = { name, passage: { text: await server.request(ProseRequest, passage), isPlain: true } };
      window.setStatusBarMessage(`Sayonce: marked ${inert(name)}`, 3000);
    }),
    command(ClientCommand.comparePlaces, (a: Location, b: Location) => compare(sideAt(a), sideAt(b))),
  ];
}
