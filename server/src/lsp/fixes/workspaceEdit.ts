import type { WorkspaceEdit } from "vscode-languageserver/node";
import { groupBy } from "../../collections";
import type { Context } from "../context";
import { View } from "../places";
import type { FileEdit } from "./fix";

const PREVIEW = "preview";

/** The version that each edited document must still have, by URI. It is null for a file that is not open. */
export type Versions = Record<string, number | null>;

/**
 * Undefined if a text that the edits would replace has been edited since it was analysed. With a `preview`, which is
 * its label, the editor shows the edits before it makes them.
 */
export function workspaceEditOf(
  context: Context,
  view: View,
  all: readonly FileEdit[],
  preview?: string,
): { edit: WorkspaceEdit; versions: Versions } | undefined {
  const { buffers, client, uris } = context;
  const documentChanges = [];
  for (const [file, own] of groupBy(all, ({ file }) => file)) {
    const buffer = file === view.buffer.file ? view.buffer : buffers.of(file);
    const analysed = view.snapshot.documents.get(file)!;
    const seen = buffer === view.buffer ? view : buffer && View.of(context, buffer.document.uri);
    if (buffer && seen?.analysed.source !== analysed.source) return undefined;
    const edits = own.flatMap(({ start, end, newText }) => {
      const range = seen
        ? seen.rangeOf({ start, end })
        : { start: analysed.positionAt(start), end: analysed.positionAt(end) };
      return range ? { range, newText, ...(preview && { annotationId: PREVIEW }) } : [];
    });
    if (edits.length < own.length) return undefined;
    const textDocument = { uri: buffer?.document.uri ?? uris.uriOf(file), version: buffer?.document.version ?? null };
    documentChanges.push({ textDocument, edits });
  }
  const versions = Object.fromEntries(documentChanges.map(({ textDocument: { uri, version } }) => [uri, version]));
  if (preview) {
    const changeAnnotations = { [PREVIEW]: { label: preview, needsConfirmation: true } };
    return { edit: { documentChanges, changeAnnotations }, versions };
  }
  if (client.versionedEdits) return { edit: { documentChanges }, versions };
  const changes = Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits]));
  return { edit: { changes }, versions };
}
