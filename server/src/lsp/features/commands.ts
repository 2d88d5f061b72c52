import {
  CancellationToken,
  ErrorCodes,
  Location,
  LSPErrorCodes,
  ResponseError,
  WorkspaceEdit,
} from "vscode-languageserver/node";
import type { Finding } from "../../rules/finding";
import type { Workspace } from "../../engine/types";
import { messageOf } from "../../errors";
import { LABELS } from "../../model/types";
import { CONFIGURATION_FILE } from "../../io/configuration";
import { addExclusions } from "../../io/configuration/exclude";
import type { Context } from "../context";
import { isConfirmed, type Versions } from "../fixes/workspaceEdit";
import type { Project } from "../project";
import { type LabelParams, MOST_FILES_KEPT, ServerCommand } from "../protocol";
import { answer } from "../requests";
import { isRemedyParams, mendCopies } from "./allCopies";

type Command = (context: Context, ...args: unknown[]) => Promise<void>;

function invalid(message: string): never {
  throw new ResponseError(ErrorCodes.InvalidParams, message);
}

function fileAt({ uris }: Context, uri: unknown): string {
  return (typeof uri === "string" ? uris.fileOf(uri) : undefined) ?? invalid("Expected the URI of a file.");
}

/** Stores a writer's decision under the root, and shows its effect at once. */
async function record(project: Project | undefined, store: (workspace: Workspace) => Promise<void>): Promise<void> {
  if (!project?.layout.canStore) invalid("Save the file first: Sayonce keeps this choice in a folder beside it.");
  try {
    await store(await project.workspace());
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
  }
  project.refresh(0);
}

function isLabelParams(value: unknown): value is LabelParams {
  const { pairs, label } = (value ?? {}) as { pairs?: ({ a?: unknown; b?: unknown } | null)[]; label?: string };
  const arePairs =
    Array.isArray(pairs) && pairs.every((pair) => typeof pair?.a === "string" && typeof pair.b === "string");
  return arePairs && [...LABELS, "not-same"].includes(label ?? "");
}

const openTwin: Command = async ({ connection }, twin) => {
  if (!Location.is(twin) || !/^(file|untitled):/.test(twin.uri)) invalid("Expected the location of a twin.");
  await connection.window.showDocument({ uri: twin.uri, selection: twin.range, takeFocus: true });
};

function findingAt(context: Context, uri: unknown, id: unknown): { project: Project; finding: Finding } {
  const file = fileAt(context, uri);
  const project = context.projects.of(file);
  const finding = project
    ?.snapshotFor(file)
    ?.analysis.findingsIn(file)
    .find((finding) => finding.id === id);
  return project && finding ? { project, finding } : invalid("This repetition has changed since it was reported.");
}

const keep: Command = async (context, uri, id) => {
  const { project, finding } = findingAt(context, uri, id);
  await record(project, (workspace) => workspace.keep(finding));
};

const exclude: Command = async (context, uri, id) => {
  const { project, finding } = findingAt(context, uri, id);
  const globs = finding.generated?.exclude ?? invalid("This finding does not stand for generated pages.");
  await record(project, async (workspace) => {
    await addExclusions(workspace.root, globs);
    workspace.changedOnDisk([CONFIGURATION_FILE]);
  });
};

const keepWording: Command = async (context, uri, texts) => {
  const file = fileAt(context, uri);
  if (!Array.isArray(texts) || !texts.every((text) => typeof text === "string")) invalid("Expected sentences.");
  const sentences = texts.map((text) => ({ text }));
  await record(context.projects.of(file), (workspace) => workspace.keep({ occurrences: [{ sentences }] }));
};

const keepBetween: Command = async (context, ...all) => {
  const files = all.map((uri) => fileAt(context, uri));
  if (files.length < 2 || files.length > MOST_FILES_KEPT) invalid(`Expected from 2 to ${MOST_FILES_KEPT} files.`);
  await record(context.projects.of(files[0]!), async (workspace) => {
    for (const [at, file] of files.entries()) {
      for (const other of files.slice(at + 1)) await workspace.keepBetween(file, other);
    }
  });
};

const mend: Command = async (context, params) => {
  if (!isRemedyParams(params)) invalid("Expected a place of a repetition, and what to do with its copies.");
  await answer(CancellationToken.None, () => mendCopies(context, params));
};

const label: Command = async (context, params) => {
  if (!isLabelParams(params)) invalid("Expected pairs of sentences and a label.");
  const project = await context.projects.nearest(params.uri && context.uris.fileOf(params.uri));
  await record(project, (workspace) =>
    workspace.label(params.pairs.map(({ a, b }) => ({ a, b, label: params.label }))),
  );
};

const applyEdit: Command = async (context, params) => {
  const { buffers, connection } = context;
  const { edit, versions, question, keeps } = (params ?? {}) as Record<string, unknown> & { versions?: Versions };
  if (!WorkspaceEdit.is(edit) || !versions) invalid("Expected an edit and the versions of its documents.");
  if (typeof question === "string" && !(await isConfirmed(context, question))) return;
  const isCurrent = Object.entries(versions).every(
    ([uri, version]) => (buffers.at(uri)?.document.version ?? null) === version,
  );
  if (!isCurrent) invalid("The text has changed since this fix was offered. Ask for it again.");
  const result = await connection.workspace.applyEdit(edit);
  if (Array.isArray(keeps) && result.applied) await keepWording(context, ...(keeps as unknown[]));
};

const COMMANDS = new Map<string, Command>([
  [ServerCommand.openTwin, openTwin],
  [ServerCommand.keep, keep],
  [ServerCommand.exclude, exclude],
  [ServerCommand.keepWording, keepWording],
  [ServerCommand.keepBetween, keepBetween],
  [ServerCommand.mendCopies, mend],
  [ServerCommand.label, label],
  [ServerCommand.applyEdit, applyEdit],
]);

export function registerCommands(context: Context): void {
  context.connection.onExecuteCommand(async ({ command, arguments: args = [] }) => {
    const run = COMMANDS.get(command) ?? invalid(`There is no command ${command}.`);
    await run(context, ...(args as unknown[]));
    return null;
  });
}
