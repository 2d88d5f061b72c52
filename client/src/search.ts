import { CancellationTokenSource, type Disposable, type QuickPickItem, window } from "vscode";
import { type Hit, LABEL_NAMES, nameOfPlace, percent, SearchRequest } from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { open } from "./navigation";
import { accepted } from "./pick";
import type { Server } from "./server";
import { inert, shorten } from "./text";

export interface HitItem extends QuickPickItem {
  readonly hit?: Hit;
}

const TYPING_PAUSE_MS = 150;
const MAX_SELECTION_LENGTH = 1000;

export function itemOf(hit: Hit): HitItem {
  const place = [nameOfPlace(hit), hit.section].filter(Boolean).join(" › ");
  const relation = hit.label === "different" ? [] : [LABEL_NAMES[hit.label]];
  return {
    hit,
    label: inert(hit.text),
    detail: inert([percent(hit.score), ...relation, place].join(" · ")),
    // The server has chosen by meaning, so VS Code must not filter by spelling.
    alwaysShow: true,
  };
}

function selectedText(): string {
  const editor = window.activeTextEditor;
  return shorten(editor?.document.getText(editor.selection) ?? "", MAX_SELECTION_LENGTH);
}

async function search(server: Server, initial: unknown): Promise<void> {
  const pick = window.createQuickPick<HitItem>();
  pick.title = "Search by Meaning";
  pick.placeholder = "Have we said this already? Type a sentence";
  let timer: NodeJS.Timeout | undefined;
  let request: CancellationTokenSource | undefined;
  let revision = server.revision;

  const cancel = (): void => {
    clearTimeout(timer);
    request?.cancel();
  };
  const lookUp = async (): Promise<void> => {
    const { token } = (request = new CancellationTokenSource());
    const text = pick.value.trim();
    const items = await (text === "" ? Promise.resolve([]) : server.request(SearchRequest, { text }, token)).then(
      (hits) => hits.map(itemOf),
      (error: Error): HitItem[] => [{ label: inert(error.message), alwaysShow: true }],
    );
    if (token.isCancellationRequested) return;
    pick.items = items;
    pick.busy = typeof server.status === "string" || !server.status.ready;
  };
  const lookUpSoon = (): void => {
    cancel();
    pick.busy = true;
    timer = setTimeout(() => void lookUp(), TYPING_PAUSE_MS);
  };

  pick.value = typeof initial === "string" ? initial : selectedText();
  pick.onDidChangeValue(lookUpSoon);
  // What was typed before the workspace had been read gets its answer when it has.
  const listener = server.onDidChangeStatus(() => {
    if (server.revision !== revision) lookUpSoon();
    revision = server.revision;
  });
  server.startQuietly();
  lookUpSoon();
  const item = await accepted(pick);
  cancel();
  listener.dispose();
  if (item?.hit) await open(item.hit);
}

export function registerSearch(server: Server): Disposable[] {
  return [command("sayonce.search", (text?: unknown) => search(server, text))];
}
