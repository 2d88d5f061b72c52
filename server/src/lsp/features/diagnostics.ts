import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import type { Kind } from "../../detect/types";
import type { Severity } from "../../workspace/configuration/types";
import { CONFIGURATION_FILE } from "../../workspace/configuration";
import type { Context } from "../context";
import { locationOf, nameOf } from "../places";
import { isReported, type Snapshot } from "../project";
import { counted, percent } from "../protocol";
import { type Mark, Steadier } from "../steadier";

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity | undefined>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
  off: undefined,
};

const MESSAGES: Readonly<Record<Kind, (twins: string, score: string) => string>> = {
  exact: (twins) => `Word for word the same as ${twins}.`,
  paraphrase: (twins, score) => `Says the same as ${twins} (${score}).`,
  conflict: (twins) => `Disagrees with ${twins}.`,
  drift: (twins) => `Has drifted apart from ${twins}.`,
  stale: (twins) => `No longer says the same as ${twins}.`,
};

/** Go to References lists them all. */
const MOST_LINKED_TWINS = 10;
const LONGEST_QUOTE = 70;

function quote(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).replace(/\s\S*$/, "")}…` : text;
}

function marksIn({ uris }: Context, snapshot: Snapshot, file: string): Mark[] {
  const { root, configuration } = snapshot.workspace;
  const findings = snapshot.analysis.findingsIn(file).filter((finding) => isReported(snapshot, finding));
  const marks = findings.flatMap(({ id, kind, score, occurrences }) =>
    occurrences
      .filter((here) => here.file === file)
      .map((here): Mark => {
        const twins = occurrences.slice(0, MOST_LINKED_TWINS + 1).filter((twin) => twin !== here);
        const others = occurrences.length > 2 ? ` and ${counted(occurrences.length - 2, "other place")}` : "";
        const diagnostic: Diagnostic = {
          range: here.range,
          severity: SEVERITIES[configuration.severity[kind]],
          source: "sayonce",
          code: kind,
          message: MESSAGES[kind](nameOf(root, twins[0]!, file) + others, percent(score)),
          relatedInformation: twins.slice(0, MOST_LINKED_TWINS).map((twin) => ({
            location: locationOf(uris, twin),
            message: kind === "exact" ? twin.role : quote(twin.sentences.map(({ text }) => text).join(" ")),
          })),
        };
        return { finding: id, start: here.start, end: here.end, diagnostic };
      }),
  );
  return marks.sort((a, b) => a.start - b.start);
}

function configurationDiagnostics({ workspace }: Snapshot): Diagnostic[] {
  return workspace.configurationProblems.map(({ message, range }) => {
    return { range, message, severity: DiagnosticSeverity.Error, source: "sayonce", code: "configuration" };
  });
}

export function registerDiagnostics(context: Context): void {
  const { connection, uris, buffers, projects, settings } = context;
  /** What each URI shows, so that only news is sent. */
  const shown = new Map<string, string>();
  const steadier = new Steadier(buffers, publish);

  function publish(): void {
    const wanted = new Set<string>();
    const show = (uri: string, diagnostics: Diagnostic[], version?: number): void => {
      wanted.add(uri);
      const params = { uri, version, diagnostics };
      const summary = JSON.stringify(params);
      if (shown.get(uri) !== summary) void connection.sendDiagnostics(params);
      shown.set(uri, summary);
    };

    for (const buffer of buffers.all()) {
      const { file, document, disk } = buffer;
      if (disk === "deleted") continue;
      const snapshot = projects.of(file)?.snapshot;
      const analysed = snapshot?.buffers.get(file) ?? snapshot?.documents.get(file)?.source;
      // Until the analysis has caught up with the text, the editor moves the old marks along by itself.
      if (!snapshot || analysed !== document.getText()) wanted.add(document.uri);
      else show(document.uri, steadier.steady(buffer, marksIn(context, snapshot, file)), document.version);
    }
    for (const snapshot of projects.snapshots()) {
      const problems = configurationDiagnostics(snapshot);
      if (problems.length > 0) show(uris.uriOf(join(snapshot.workspace.root, CONFIGURATION_FILE)), problems);
      for (const file of settings.diagnoseWorkspace ? snapshot.documents.keys() : []) {
        const diagnostics = buffers.of(file) ? [] : marksIn(context, snapshot, file).map((mark) => mark.diagnostic);
        if (diagnostics.length > 0) show(uris.uriOf(file), diagnostics);
      }
    }
    for (const uri of shown.keys()) {
      if (wanted.has(uri)) continue;
      shown.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }

  projects.onDidAnalyse(publish);
  settings.onDidChange(publish);
  // A file that was analysed from disk has its marks as soon as it opens.
  buffers.onDidChange(({ change }) => (change === "opened" || change === "closed") && publish());
}
