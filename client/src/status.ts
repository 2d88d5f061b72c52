import { type Disposable, languages, type LanguageStatusItem, LanguageStatusSeverity, Range, Uri } from "vscode";
import { counted, percent, type Status } from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { DOCS } from "./documents";
import type { Server } from "./server";
import { inert } from "./text";

type Look = Pick<LanguageStatusItem, "text" | "detail" | "busy" | "severity" | "command">;

const SHOW_LOG = { title: "Show Log", command: "sayonce.showLog" };
const BUSY = { detail: undefined, busy: true, severity: LanguageStatusSeverity.Information, command: SHOW_LOG };

/** VS Code cuts a row off, link and all, at about this length of detail. The log and the file have the whole message. */
const MAX_DETAIL_LENGTH = 34;

function placeOf({ uri, line }: Status["faultyFiles"][number]): string {
  return `${Uri.parse(uri).path.split("/").at(-1)}${line ? `:${line}` : ""}`;
}

function cutShort(detail: string): string {
  return inert(detail.length > MAX_DETAIL_LENGTH ? `${detail.slice(0, MAX_DETAIL_LENGTH - 1)}…` : detail);
}

function lookOfProblems({ problems, faultyFiles }: Status): Look {
  const [first] = faultyFiles;
  const detail = first ? faultyFiles.map(placeOf).join(", ") : problems.join(" ");
  const selection = first?.line && new Range(first.line - 1, 0, first.line - 1, 0);
  const open = selection && { title: "Open", command: "vscode.open", arguments: [Uri.parse(first.uri), { selection }] };
  return {
    text: "Sayonce: needs attention",
    detail: cutShort(detail),
    busy: false,
    severity: LanguageStatusSeverity.Error,
    command: { ...(open || SHOW_LOG), tooltip: problems.join("\n") },
  };
}

function lookOf(status: Server["status"]): Look {
  if (status === "starting") return { ...BUSY, text: "Sayonce: starting" };
  if (status === "stopped") {
    return {
      ...BUSY,
      busy: false,
      text: "Sayonce: not running",
      command: { title: "Start", command: "sayonce.restart" },
    };
  }
  const { progress, ready, problems, findings, files, models, isGitOff, outdatedRoot } = status;
  if (progress)
    return { ...BUSY, text: `Sayonce: ${progress.phase} ${percent(progress.done / Math.max(1, progress.total))}` };
  if (!ready) return { ...BUSY, text: "Sayonce: reading" };
  if (problems.length > 0) return lookOfProblems(status);
  const text = `Sayonce: ${counted(findings, "duplicate")}`;
  if (outdatedRoot) {
    const command = { title: "Train Again", command: "sayonce.fineTune", arguments: [outdatedRoot] };
    return {
      text,
      detail: "tuned from an older model",
      busy: false,
      severity: LanguageStatusSeverity.Warning,
      command,
    };
  }
  return {
    text,
    detail: isGitOff ? "git is off in Restricted Mode" : inert(`${counted(files, "file")}, model ${models.join(", ")}`),
    busy: false,
    severity: LanguageStatusSeverity.Information,
    command: { title: "Show Duplicates", command: "sayonce.showDuplicates" },
  };
}

/** A row of its own, which is there only while something is left out. */
function coverageItem(server: Server): Disposable {
  let item: LanguageStatusItem | undefined;
  const listener = server.onDidChangeStatus(() => {
    const { notRead = "", notes = [] } = typeof server.status === "string" ? {} : server.status;
    if (notRead === "" && notes.length === 0) {
      item?.dispose();
      item = undefined;
      return;
    }
    item ??= languages.createLanguageStatusItem("sayonce.coverage", DOCS);
    item.name = "Sayonce: left out";
    item.text = notRead ? "Sayonce: not read" : "Sayonce";
    item.detail = cutShort(notRead || notes[0]!);
    item.command = { ...SHOW_LOG, tooltip: notes.join("\n") };
  });
  return { dispose: () => [listener, item].forEach((each) => void each?.dispose()) };
}

export function registerStatus(server: Server): Disposable[] {
  const item = languages.createLanguageStatusItem("sayonce.status", DOCS);
  item.name = "Sayonce";
  const update = (): void => void Object.assign(item, lookOf(server.status));
  update();
  return [
    item,
    coverageItem(server),
    server.onDidChangeStatus(update),
    command("sayonce.showLog", () => server.log.show()),
    command("sayonce.restart", () => server.restart()),
  ];
}
