import { type CodeAction, CodeActionKind, CodeActionTriggerKind, type Diagnostic } from "vscode-languageserver/node";
import type { Context } from "../context";
import { keepFixes, labelFixes, nearestSentenceFixes } from "../fixes/decisions";
import type { Fix, FixMaker } from "../fixes/fix";
import { ignoreFixes } from "../fixes/ignore";
import { linkFixes } from "../fixes/link";
import { openFixes } from "../fixes/open";
import { wordingFixes } from "../fixes/wording";
import { View } from "../places";
import { answer } from "../requests";

/** In the order of the menu: look, mend, then silence. */
const FIX_MAKERS: readonly FixMaker[] = [openFixes, wordingFixes, linkFixes, keepFixes, labelFixes, ignoreFixes];

/** Undefined if the text that the fix would replace has been edited since it was analysed. */
function actionOf(context: Context, view: View, fix: Fix, diagnostics: Diagnostic[]): CodeAction | undefined {
  const action: CodeAction = { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics };
  if ("command" in fix) return { ...action, command: { title: fix.title, command: fix.command, arguments: fix.args } };
  const edits = fix.edits.flatMap(({ newText, ...span }) => {
    const range = view.rangeOf(span);
    return range ? { range, newText } : [];
  });
  if (edits.length < fix.edits.length) return undefined;
  const { uri, version } = view.buffer.document;
  const versioned = { documentChanges: [{ textDocument: { uri, version }, edits }] };
  return { ...action, edit: context.client.versionedEdits ? versioned : { changes: { [uri]: edits } } };
}

export function registerCodeActions(context: Context): void {
  context.connection.onCodeAction(async ({ textDocument, range, context: asked }, token) => {
    const view = View.of(context, textDocument.uri);
    if (!view || asked.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === "") === false) return [];
    // A selection may hold many findings, and a menu with fixes for them all would not say which is for which.
    const matches = view.matches(range).sort((a, b) => a.here.start - b.here.start);
    const match =
      matches.find(({ here }) => view.rangeOf(here)?.start.character === range.start.character) ?? matches[0];
    if (!match) {
      // Editors ask at every move of the cursor, which is too often for a search.
      if (asked.triggerKind !== CodeActionTriggerKind.Invoked) return [];
      const fixes = await answer(token, (signal) => nearestSentenceFixes(view, range, signal));
      return fixes.flatMap((fix) => actionOf(context, view, fix, []) ?? []);
    }
    const { start } = view.rangeOf(match.here)!;
    const diagnostics = asked.diagnostics.filter(({ source, range: { start: other } }) => {
      return source === "sayonce" && other.line === start.line && other.character === start.character;
    });
    const fixes = FIX_MAKERS.flatMap((make) => make(context, view, match));
    return fixes.flatMap((fix) => actionOf(context, view, fix, diagnostics) ?? []);
  });
}
