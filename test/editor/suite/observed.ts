// VS Code has no way to read back a pick list, a panel or a view. These wrappers note the real ones as they are made.
import assert from "node:assert/strict";
import childProcess, { type ChildProcess } from "node:child_process";
import {
  commands,
  languages,
  type LanguageStatusItem,
  type QuickPick,
  type QuickPickItem,
  type WebviewPanel,
  window,
} from "vscode";
import { eventually, until } from "./waiting";

function observe<T>(owner: object, name: string) {
  const calls: { args; made: T }[] = [];
  const original = owner[name];
  owner[name] = (...args) => {
    calls.push({ args, made: original(...args) });
    return calls.at(-1)!.made;
  };
  return calls;
}

export const picks = observe<QuickPick<QuickPickItem>>(window, "createQuickPick");
export const panels = observe<WebviewPanel>(window, "createWebviewPanel");
export const statusItems = observe<LanguageStatusItem>(languages, "createLanguageStatusItem");
export const trees = observe(window, "createTreeView");
export const forks = observe<ChildProcess>(childProcess, "fork");
export const errors = observe(window, "showErrorMessage");

/** Runs a command that opens a live pick list, and returns the list. */
export async function openPick(command: string, ...args: unknown[]) {
  const earlier = picks.length;
  const finished = commands.executeCommand(command, ...args);
  const pick = await until(() => picks[earlier]?.made, "a pick list");
  const acceptFirst = async (label: string) => {
    await eventually(() => assert.equal(pick.activeItems[0]?.label, label));
    await commands.executeCommand("workbench.action.acceptSelectedQuickOpenItem");
    await finished;
  };
  return { pick, acceptFirst };
}

/** Runs a command, and answers its questions in turn: one-off pick lists have no API through which to choose. */
export async function answering(answers: (string | string[])[], command: string, ...args: unknown[]) {
  const { showQuickPick, showInputBox } = window;
  const choose = (items: QuickPickItem[], text: string) =>
    items.find(({ label }) => label.includes(text)) ??
    assert.fail(`No "${text}" among: ${items.map(({ label }) => label)}`);
  Object.assign(window, {
    showInputBox: async () => answers.shift(),
    showQuickPick: async (items: QuickPickItem[]) => {
      const answer = answers.shift()!;
      return Array.isArray(answer) ? answer.map((text) => choose(items, text)) : choose(items, answer);
    },
  });
  try {
    assert.ok(await commands.executeCommand(command, ...args), errors.at(-1)?.args[0]);
    assert.deepEqual(answers, []);
  } finally {
    Object.assign(window, { showQuickPick, showInputBox });
  }
}

/** The sentences in the comparison panel, row by row. */
export function comparedSentences() {
  const paragraphs = panels.at(-1)!.made.webview.html.matchAll(/<p class="sentence">(.*?)<\/p>/g);
  return [...paragraphs].map(([, html]) => html!.replace(/<[^>]+>/g, ""));
}

export function expectStatus(text: RegExp) {
  return eventually(() => assert.match(`${statusItems[0]!.made.text} | ${statusItems[0]!.made.detail}`, text));
}
