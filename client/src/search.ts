import { CancellationTokenSource, type Disposable, type QuickPickItem, QuickPickItemKind, window } from "vscode";
import { type Hit, isRelevant, nameOfPlace, percent, relationOf, SearchRequest } from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { open } from "./navigation";
import { accepted } from "./pick";
import type { Server } from "./server";
import { excerpt, inert, shorten } from "./text";

export interface HitItem extends QuickPickItem {
  readonly hit?: Hit;
}

const TITLE = "Search by Meaning";
const TYPING_PAUSE_MS = 150;
const MAX_SELECTION_LENGTH = 1000;
/** About what a row shows. */
const ROW_LENGTH = 76;

function itemOf(hit: Hit): HitItem {
  const place = [nameOfPlace(hit), hit.isHeading ? "" : hit.section].filter(Boolean).join(" › ");
  return {
    hit,
    label: inert(excerpt(hit.text, hit.matches, ROW_LENGTH)),
    detail: inert(
      [`${percent(hit.relevance)} relevant`, ...(hit.isHeading ? ["Heading"] : []), ...relationOf(hit), place].join(
        " · ",
      ),
    ),
    // The server has chosen by meaning, so VS Code must not filter by spelling.
    alwaysShow: true,
  };
}

/** A line parts the hits from what is only the closest. */
export function itemsOf(hits: readonly Hit[]): HitItem[] {
  const [items, first] = [hits.map(itemOf), hits.findIndex((hit) => !isRelevant(hit))];
  return first > 0 ? items.toSpliced(first, 0, { label: "less relevant", kind: QuickPickItemKind.Separator }) : items;
}

function selectedText(): string {
  const editor = window.activeTextEditor;
  return shorten(editor?.document.getText(editor.selection) ?? "", MAX_SELECTION_LENGTH);
}

async function search(server: Server, initial: unknown): Promise<void> {
  const pick = window.createQuickPick<HitItem>();
  pick.title = TITLE;
  pick.placeholder = "Have we said this already? Type a sentence, a question or keywords";
  // Or VS Code moves up the rows that have the typed letters. Its typings lack this property.
  Object.assign(pick, { sortByLabel: false });
  let timer: NodeJS.Timeout | undefined;
  let request: CancellationTokenSource | undefined;
  let revision = server.revision;
  /** The text that the rows answer, and the one for which Enter was pressed before they did. */
  let [answered, awaited]: (string | undefined)[] = [];
  let chosen: HitItem | undefined;

  const cancel = (): void => {
    clearTimeout(timer);
    request?.cancel();
  };
  const lookUp = async (): Promise<void> => {
    const { token } = (request = new CancellationTokenSource());
    const text = pick.value.trim();
    const items = await (text === "" ? Promise.resolve([]) : server.request(SearchRequest, { text }, token)).then(
      itemsOf,
      (error: Error): HitItem[] => [{ label: inert(error.message), alwaysShow: true }],
    );
    if (token.isCancellationRequested) return;
    const first = items[0]?.hit;
    [pick.items, answered] = [items, text];
    pick.title = first && !isRelevant(first) ? `${TITLE}: nothing seems to be about this` : TITLE;
    if (awaited === text && first && isRelevant(first)) {
      chosen = items[0];
      pick.hide();
    }
    awaited = undefined;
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
  const item = await accepted(pick, () => {
    awaited = pick.value.trim() === answered ? undefined : pick.value.trim();
    return awaited === undefined;
  });
  cancel();
  listener.dispose();
  const hit = (item ?? chosen)?.hit;
  if (hit) await open(hit);
}

export function registerSearch(server: Server): Disposable[] {
  return [command("sayonce.search", (text?: unknown) => search(server, text))];
}
