import { CreateFile, Range, type TextDocumentEdit, type WorkspaceEdit } from "vscode-languageserver/node";
import { groupBy } from "../../collections";
import type { Context } from "../context";
import { View } from "../places";
import type { Snapshot } from "../project";
import { counted } from "../protocol";
import { pathBelow } from "../uris";
import type { FileEdit } from "./fix";

const [PREVIEW, OPTIONAL] = ["preview", "optional"];
const MOST_FILES_NAMED = 10;

/** The version that each edited document must still have, by URI. It is null for a file that is not open. */
export type Versions = Record<string, number | null>;

export interface EditOptions {
  /** With this label, the editor shows the edits before it makes them. */
  readonly preview?: string;
  readonly creates?: { readonly file: string; readonly text: string };
}

function textEditsOf(
  context: Context,
  from: View | Snapshot,
  all: readonly FileEdit[],
  isPreviewed: boolean,
): TextDocumentEdit[] | undefined {
  const { buffers, client, uris } = context;
  const [view, snapshot] = from instanceof View ? [from, from.snapshot] : [undefined, from];
  const changes = [];
  for (const [file, own] of groupBy(all, ({ file }) => file)) {
    const buffer = file === view?.buffer.file ? view.buffer : buffers.of(file);
    const analysed = snapshot.documents.get(file)!;
    const seen = buffer && (buffer === view?.buffer ? view : View.of(context, buffer.document.uri));
    if (buffer && seen?.analysed.source !== analysed.source) return undefined;
    const edits = own.flatMap(({ start, end, newText, isOptional }) => {
      const range = seen
        ? seen.rangeOf({ start, end })
        : { start: analysed.positionAt(start), end: analysed.positionAt(end) };
      const annotationId = isOptional && client.extension ? OPTIONAL : PREVIEW;
      return range ? { range, newText, ...(isPreviewed && { annotationId }) } : [];
    });
    if (edits.length < own.length) return undefined;
    const textDocument = { uri: buffer?.document.uri ?? uris.uriOf(file), version: buffer?.document.version ?? null };
    changes.push({ textDocument, edits });
  }
  return changes;
}

/** Undefined if a text that the edits would replace has been edited since it was analysed. */
export function workspaceEditOf(
  context: Context,
  from: View | Snapshot,
  all: readonly FileEdit[],
  { preview, creates }: EditOptions = {},
): { edit: WorkspaceEdit; versions: Versions } | undefined {
  const { client, uris } = context;
  const textEdits = textEditsOf(context, from, all, preview !== undefined);
  if (!textEdits) return undefined;
  const versions = Object.fromEntries(textEdits.map(({ textDocument: { uri, version } }) => [uri, version]));
  const documentChanges: WorkspaceEdit["documentChanges"] = [...textEdits];
  if (creates) {
    const [uri, annotationId] = [uris.uriOf(creates.file), preview && PREVIEW];
    const edits = [{ range: Range.create(0, 0, 0, 0), newText: creates.text, annotationId }];
    documentChanges.unshift(CreateFile.create(uri, undefined, annotationId), {
      textDocument: { uri, version: null },
      edits,
    });
  }
  if (preview === undefined) {
    if (client.versionedEdits || creates) return { edit: { documentChanges }, versions };
    const changes = Object.fromEntries(textEdits.map(({ textDocument, edits }) => [textDocument.uri, edits]));
    return { edit: { changes } as WorkspaceEdit, versions };
  }
  if (!client.extension) {
    return {
      edit: { documentChanges, changeAnnotations: { [PREVIEW]: { label: preview, needsConfirmation: true } } },
      versions,
    };
  }
  // VS Code opens its preview only for an edit that needs confirmation, and unticks every such edit. Creating what
  // exists already does nothing and is not listed, so it opens the preview and leaves the others ticked.
  const { root } = (from instanceof View ? from.snapshot : from).workspace;
  documentChanges.push(CreateFile.create(uris.uriOf(root), { ignoreIfExists: true }, OPTIONAL));
  const changeAnnotations = {
    [PREVIEW]: { label: preview },
    [OPTIONAL]: {
      label: "Reworded copies",
      description: "tick those that may get the new wording",
      needsConfirmation: true,
    },
  };
  return { edit: { documentChanges, changeAnnotations }, versions };
}

/** For an editor with no preview. */
export function questionFor(title: string, edits: readonly FileEdit[], root: string): string {
  const files = [...new Set(edits.map(({ file }) => file))];
  const names = files.slice(0, MOST_FILES_NAMED).map((file) => pathBelow(root, file));
  const others = files.length - names.length;
  return `${title}? This edits ${names.join(", ")}${others > 0 ? ` and ${counted(others, "more file")}` : ""}.`;
}

export async function isConfirmed({ connection }: Context, question: string): Promise<boolean> {
  const apply = { title: "Apply" };
  return (await connection.window.showInformationMessage(question, apply, { title: "Cancel" }))?.title === apply.title;
}
