import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver/node";
import { labelsPath } from "../io/labelStore";
import type { StoredProblem } from "../io/stored";
import type { Context } from "./context";
import { escape } from "./markup";
import type { Snapshot } from "./project";

/** Those to mark in their files. The extension marks each row of a file of pairs by itself. */
export function storedProblemsOf({ client }: Context, { workspace }: Snapshot): StoredProblem[] {
  const isMarked = (file: string): boolean => client.extension && file === labelsPath(workspace.root);
  return workspace.storedProblems.filter(({ file, line }) => line && !isMarked(file));
}

export function storedDiagnostic({ file, line = 1, message }: StoredProblem): Diagnostic {
  return {
    range: Range.create(line - 1, 0, line, 0),
    message: escape(message.replace(`${file}:${line}: `, ""), "plain"),
    severity: DiagnosticSeverity.Error,
    source: "sayonce",
    code: "configuration",
  };
}
