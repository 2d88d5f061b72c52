import { isDeepStrictEqual } from "node:util";
import {
  type CodeAction,
  CodeActionKind,
  CodeActionTriggerKind,
  type Diagnostic,
  type Position,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { groupBy } from "../../collections";
import type { Context } from "../context";
import { carryFixes } from "../fixes/carry";
import { keepFixes, labelFixes, nearestSentenceFixes } from "../fixes/decisions";
import type { FileEdit, Fix, FixMaker } from "../fixes/fix";
import { ignoreFixes } from "../fixes/ignore";
import { linkFixes } from "../fixes/link";
import { openFixes } from "../fixes/open";
import { wordingFixes } from "../fixes/wording";
import { type Match, View } from "../places";
import { answer } from "../requests";
import { markedPartOf, spotsFirst } from "../spots";

/** In the order of the menu: look, mend, then silence. */
const FIX_MAKERS: readonly FixMaker[] = [openFixes, wordingFixes, linkFixes, keepFixes, labelFixes, ignoreFixes];
const SPOT_FIX_MAKERS: readonly FixMaker[] = [carryFixes, openFixes, keepFixes];
const GENERATED_FIX_MAKERS: readonly FixMaker[] = [keepFixes, openFixes];
const PREVIEW = "preview";

/** Undefined if a text that the edits would replace has been edited since it was analysed. */
function workspaceEditOf(
  context: Context,
  view: View,
  all: readonly FileEdit[],
  preview?: string,
): WorkspaceEdit | undefined {
  const { buffers, client, uris } = context;
  const isPreviewed = preview !== undefined && client.previewsEdits && client.versionedEdits;
  const documentChanges = [];
  for (const [file, own] of groupBy(all, ({ file }) => file)) {
    const [buffer, analysed] = [
      file === view.buffer.file ? view.buffer : buffers.of(file),
      view.snapshot.documents.get(file)!,
    ];
    const seen = buffer === view.buffer ? view : buffer && View.of(context, buffer.document.uri);
    const edits = own.flatMap(({ start, end, newText }) => {
      const range = buffer
        ? seen?.rangeOf({ start, end })
        : { start: analysed.positionAt(start), end: analysed.positionAt(end) };
      return range ? { range, newText, ...(isPreviewed && { annotationId: PREVIEW }) } : [];
    });
    if (edits.length < own.length) return undefined;
    const textDocument = { uri: buffer?.document.uri ?? uris.uriOf(file), version: buffer?.document.version ?? null };
    documentChanges.push({ textDocument, edits });
  }
  if (isPreviewed)
    return { documentChanges, changeAnnotations: { [PREVIEW]: { label: preview, needsConfirmation: true } } };
  if (client.versionedEdits) return { documentChanges };
  return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}

function actionOf(context: Context, view: View, fix: Fix, diagnostics: Diagnostic[]): CodeAction | undefined {
  const action: CodeAction = { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics };
  if ("command" in fix) return { ...action, command: { title: fix.title, command: fix.command, arguments: fix.args } };
  const edit =
    "acrossFiles" in fix
      ? workspaceEditOf(context, view, fix.acrossFiles, fix.title)
      : workspaceEditOf(
          context,
          view,
          fix.edits.map((edit) => ({ ...edit, file: view.buffer.file })),
        );
  return edit && { ...action, edit };
}

export function registerCodeActions(context: Context): void {
  context.connection.onCodeAction(async ({ textDocument, range, context: asked }, token) => {
    const view = View.of(context, textDocument.uri);
    if (!view || asked.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === "") === false) return [];
    // A selection may hold many findings, and a menu with fixes for them all would not say which is for which.
    const matches = view.matches(range).sort((a, b) => spotsFirst(a, b) || a.here.start - b.here.start);
    const startOf = ({ here }: Match): Position => view.rangeOf(markedPartOf(here))!.start;
    const match = matches.find((each) => isDeepStrictEqual(startOf(each), range.start)) ?? matches[0];
    if (!match) {
      // Editors ask at every move of the cursor, which is too often for a search.
      if (asked.triggerKind !== CodeActionTriggerKind.Invoked) return [];
      const fixes = await answer(token, (signal) => nearestSentenceFixes(view, range, signal));
      return fixes.flatMap((fix) => actionOf(context, view, fix, []) ?? []);
    }
    const start = startOf(match);
    const diagnostics = asked.diagnostics.filter(({ source, range: { start: other } }) => {
      return source === "sayonce" && other.line === start.line && other.character === start.character;
    });
    const makers = match.here.spot ? SPOT_FIX_MAKERS : match.finding.generated ? GENERATED_FIX_MAKERS : FIX_MAKERS;
    const fixes = makers.flatMap((make) => make(context, view, match));
    return fixes.flatMap((fix) => actionOf(context, view, fix, diagnostics) ?? []);
  });
}
