import { isDeepStrictEqual } from "node:util";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  Command,
  type Position,
} from "vscode-languageserver/node";
import { Offers, REASONS } from "../../edits";
import { breathe } from "../../io/pace";
import { SITE_FILES } from "../../io/siteFiles";
import type { Context } from "../context";
import { allCopiesFixes } from "../fixes/allCopies";
import { keepFixes, labelFixes, nearestSentenceFixes } from "../fixes/decisions";
import { carryFixes, ignoreFixes, linkFixes, wordingFixes } from "../fixes/edits";
import type { Fix, FixMaker } from "../fixes/fix";
import { openFixes } from "../fixes/open";
import { questionFor, workspaceEditOf } from "../fixes/workspaceEdit";
import { type Match, View } from "../places";
import { ServerCommand } from "../protocol";
import { answer } from "../requests";
import { markedPartOf, spotsFirst } from "../spots";

/** In the order of the menu: look, mend, then silence. */
const FIX_MAKERS: readonly FixMaker[] = [
  openFixes,
  wordingFixes,
  linkFixes,
  allCopiesFixes,
  keepFixes,
  labelFixes,
  ignoreFixes,
];
const SPOT_FIX_MAKERS: readonly FixMaker[] = [carryFixes, openFixes, keepFixes];
const GENERATED_FIX_MAKERS: readonly FixMaker[] = [keepFixes, openFixes];

/** Editors ask at every move of the cursor, and checking an edit reads its page again. */
const madeFixes = new WeakMap<View["snapshot"], WeakMap<Match["here"], Fix[]>>();

async function fixesAt(
  context: Context,
  view: View,
  match: Match,
  isInvoked: boolean,
  signal: AbortSignal,
): Promise<Fix[]> {
  const { snapshot } = view;
  const made = madeFixes.get(snapshot) ?? new WeakMap<Match["here"], Fix[]>();
  madeFixes.set(snapshot, made);
  const makers = match.here.spot ? SPOT_FIX_MAKERS : match.finding.generated ? GENERATED_FIX_MAKERS : FIX_MAKERS;
  // No analysis follows a change to the site's configuration, so the writer's own request starts afresh.
  if (!isInvoked && made.has(match.here)) return made.get(match.here)!;
  const offers = new Offers(snapshot.workspace.root, snapshot.documents, SITE_FILES);
  const fixes: Fix[] = [];
  for (const make of makers) {
    fixes.push(...(await make(context, view, match, offers)));
    await breathe();
    signal.throwIfAborted();
  }
  made.set(match.here, fixes);
  return fixes;
}

function actionOf(context: Context, view: View, fix: Fix): CodeAction | undefined {
  const { client } = context;
  const { title } = fix;
  if ("command" in fix) return { title, command: { title, command: fix.command, arguments: fix.args } };
  if ("withheld" in fix)
    return client.showsDisabledActions ? { title, disabled: { reason: REASONS[fix.withheld] } } : undefined;
  const isAcross = "acrossFiles" in fix;
  const edits = isAcross ? fix.acrossFiles : fix.edits.map((edit) => ({ ...edit, file: view.buffer.file }));
  const made = workspaceEditOf(context, view, edits, { preview: isAcross && client.previewsEdits ? title : undefined });
  if (!made) return undefined;
  // Without a preview, the server asks before it edits files that the writer is not looking at.
  const asks = !client.previewsEdits && edits.some(({ file }) => file !== view.buffer.file);
  const keeps = "keeps" in fix ? [view.buffer.document.uri, fix.keeps] : undefined;
  if (!asks && client.takesActionLiterals) {
    return { title, edit: made.edit, command: keeps && Command.create(title, ServerCommand.keepWording, ...keeps) };
  }
  const question = asks ? questionFor(title, edits, view.snapshot.workspace.root) : undefined;
  const command = Command.create(title, ServerCommand.applyEdit, { ...made, question, keeps });
  return client.appliesEdits ? { title, command } : undefined;
}

async function actionsFor(
  context: Context,
  { textDocument, range, context: asked }: CodeActionParams,
  signal: AbortSignal,
): Promise<CodeAction[]> {
  const view = View.of(context, textDocument.uri);
  if (!view || asked.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === "") === false) return [];
  const { version } = view.buffer.document;
  // Editors that do not say why they ask, such as Emacs's eglot, ask when the writer does.
  const isInvoked = asked.triggerKind !== CodeActionTriggerKind.Automatic;
  // A selection may hold many findings, and a menu with fixes for them all would not say which is for which.
  const matches = view.matches(range).sort((a, b) => spotsFirst(a, b) || a.here.start - b.here.start);
  const startOf = ({ here }: Match): Position => view.rangeOf(markedPartOf(here))!.start;
  const match = matches.find((each) => isDeepStrictEqual(startOf(each), range.start)) ?? matches[0];
  // Every move of the cursor is too often for a search.
  if (!match && !isInvoked) return [];
  const start = match && startOf(match);
  const diagnostics = asked.diagnostics.filter(({ source, range: { start: other } }) => {
    return source === "sayonce" && other.line === start?.line && other.character === start.character;
  });
  const fixes = await (match
    ? fixesAt(context, view, match, isInvoked, signal)
    : nearestSentenceFixes(view, range, signal));
  if (view.buffer.document.version !== version) return [];
  const actions = fixes.flatMap((fix) => actionOf(context, view, fix) ?? []);
  return actions.map((action) => ({ ...action, kind: CodeActionKind.QuickFix, diagnostics }));
}

export function registerCodeActions(context: Context): void {
  context.connection.onCodeAction(async (params, token) => {
    const actions = await answer(token, (signal) => actionsFor(context, params, signal));
    return context.client.takesActionLiterals ? actions : actions.flatMap(({ command }) => command ?? []);
  });
}
