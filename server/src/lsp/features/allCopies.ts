// Extracts a repetition to an include, or links or aligns all its copies, in one edit.
import { Location, MessageType, ShowMessageNotification } from "vscode-languageserver/node";
import {
  INCLUDE_NAME,
  isRepetition,
  isWithheld,
  Offers,
  planFor,
  REASONS,
  REMEDIES,
  type Change,
  type Plan,
} from "../../edits";
import { InputError } from "../../errors";
import { SITE_FILES } from "../../io/siteFiles";
import { checkStaysInside } from "../../io/writable";
import type { Occurrence } from "../../rules/finding";
import type { Context } from "../context";
import { titleOf } from "../fixes/allCopies";
import { isConfirmed, questionFor, workspaceEditOf } from "../fixes/workspaceEdit";
import { escape } from "../markup";
import { nameOf } from "../places";
import type { Project, Snapshot } from "../project";
import { counted, IncludeRequest, type RemedyParams } from "../protocol";
import { answer } from "../requests";
import { pathBelow } from "../uris";

const MOST_REASONS = 3;
const CHANGED = "This repetition has changed since it was reported. Ask for the fix again.";

export function isRemedyParams(value: unknown): value is RemedyParams {
  const { id, remedy, name } = (value ?? {}) as Partial<RemedyParams>;
  const isName = name === undefined || (typeof name === "string" && INCLUDE_NAME.test(name));
  return Location.is(value) && typeof id === "string" && REMEDIES.some((each) => each === remedy) && isName;
}

interface Planned extends Plan {
  readonly project: Project;
  readonly snapshot: Snapshot;
  readonly kept: Occurrence;
}

function planAt({ projects, uris }: Context, { uri, range, id, remedy, name }: RemedyParams): Planned {
  const file = uris.fileOf(uri) ?? "";
  const project = projects.of(file);
  const snapshot = project?.snapshotFor(file);
  const finding = snapshot?.analysis.findingsIn(file).find((one) => one.id === id && isRepetition(one));
  const own = finding?.occurrences.filter((one) => one.file === file) ?? [];
  const { line } = uris.rangeInSource(uri, range).start;
  const kept = own.length === 1 ? own[0] : own.find((one) => one.range.start.line === line);
  if (!project || !snapshot || !finding || !kept) throw new InputError(CHANGED);
  const plan = planFor(
    remedy,
    finding,
    kept,
    new Offers(snapshot.workspace.root, snapshot.documents, SITE_FILES),
    name,
  );
  if (typeof plan === "string") throw new InputError(REASONS[plan]);
  return { ...plan, project, snapshot, kept };
}

function whyLeft(changes: readonly Change[], root: string): string[] {
  const reasons = changes.flatMap(({ place, outcome }) =>
    isWithheld(outcome) ? `Left ${nameOf(root, place, "")}. ${REASONS[outcome]}` : [],
  );
  const rest = reasons.length - MOST_REASONS;
  return [...reasons.slice(0, MOST_REASONS), ...(rest > 0 ? [`Left ${counted(rest, "more place")}.`] : [])];
}

export async function mendCopies(context: Context, params: RemedyParams): Promise<void> {
  const { client, connection } = context;
  const { project, snapshot, kept, changes, include } = planAt(context, params);
  const { workspace } = snapshot;
  const wanted = changes.filter(({ isOptional }) => !isOptional || client.extension || params.withReworded);
  const edits = wanted
    .flatMap(({ place: { file }, outcome, isOptional }) =>
      isWithheld(outcome) ? [] : outcome.map((edit) => ({ ...edit, file, isOptional })),
    )
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const left = whyLeft(changes, workspace.root);
  if (edits.length === 0) throw new InputError(left.join(" ") || "All the copies have this wording already.");
  if (include) await checkStaysInside(workspace.root, include.file);

  const title = titleOf(params.remedy, wanted.filter(({ outcome }) => !isWithheld(outcome)).length);
  if (!client.previewsEdits && !(await isConfirmed(context, questionFor(title, edits, workspace.root)))) return;
  const made = workspaceEditOf(context, snapshot, edits, {
    preview: client.previewsEdits ? title : undefined,
    creates: include,
  });
  if (!made) throw new InputError(CHANGED);
  // As a refactoring, it is saved: a page on the disk must never include a file that is still empty there.
  const { applied } = await connection.workspace.applyEdit({
    label: title,
    edit: made.edit,
    metadata: { isRefactoring: true },
  });
  if (!applied) return;

  if (params.remedy === "align") {
    await workspace.keep({ occurrences: [kept] });
    project.refresh(0);
  }
  const notes = [...(include?.setting ? [`The include needs a setting. ${include.setting}`] : []), ...left];
  // VS Code would make a link of `[a](b)` in a file's name.
  const message = escape(notes.join(" "), "plain").replaceAll("](", "]\u200b(");
  if (message) void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
}

export function registerAllCopies(context: Context): void {
  context.connection.onRequest(IncludeRequest, (params, token) =>
    answer(token, () => {
      if (!isRemedyParams(params)) throw new InputError("Expected a place of a repetition.");
      const { snapshot, include } = planAt(context, { ...params, remedy: "extract" });
      const { name, file, setting } = include!;
      return { name, path: pathBelow(snapshot.workspace.root, file), setting };
    }),
  );
}
