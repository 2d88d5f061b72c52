import { type Disposable, languages, type LanguageStatusItem, LanguageStatusSeverity, Range, Uri } from "vscode";
import { counted, percent, type Status } from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { DOCS } from "./documents";
import type { Server } from "./server";
import { inert } from "./text";

type Look = Pick<LanguageStatusItem, "text" | "detail" | "busy" | "severity" | "command">;

const SHOW_LOG = { title: "Show Log", command: "sayonce.showLog" };
const BUSY = { detail: undefined, busy: true, severity: LanguageStatusSeverity.Information, command: SHOW_LOG };

function commandToOpen({ uri, line }: NonNullable<Status["problemAt"]>): Look["command"] {
  const file = Uri.parse(uri);
  const title = `Open ${file.path.split("/").at(-1)}`;
  return { title, command: "vscode.open", arguments: [file, { selection: new Range(line, 0, line, 0) }] };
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
  const { progress, ready, problems, problemAt, findings, files, models } = status;
  if (progress)
    return { ...BUSY, text: `Sayonce: ${progress.phase} ${percent(progress.done / Math.max(1, progress.total))}` };
  if (!ready) return { ...BUSY, text: "Sayonce: reading" };
  if (problems.length > 0) {
    const detail = inert(problems.join(" "));
    return {
      text: "Sayonce: needs attention",
      detail,
      busy: false,
      severity: LanguageStatusSeverity.Error,
      command: problemAt ? commandToOpen(problemAt) : SHOW_LOG,
    };
  }
  return {
    text: `Sayonce: ${counted(findings, "duplicate")}`,
    detail: inert(`${counted(files, "file")}, model ${models.join(", ")}`),
    busy: false,
    severity: LanguageStatusSeverity.Information,
    command: { title: "Show Duplicates", command: "sayonce.showDuplicates" },
  };
}

export function registerStatus(server: Server): Disposable[] {
  const item = languages.createLanguageStatusItem("sayonce.status", DOCS);
  item.name = "Sayonce";
  const update = (): void => void Object.assign(item, lookOf(server.status));
  update();
  return [
    item,
    server.onDidChangeStatus(update),
    command("sayonce.showLog", () => server.log.show()),
    command("sayonce.restart", () => server.restart()),
  ];
}
