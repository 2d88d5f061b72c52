import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import type { Finding, Occurrence } from "../../rules/finding";
import type { Severity } from "../../io/configuration/types";
import { CONFIGURATION_FILE } from "../../io/configuration";
import { RULES } from "../../rules";
import type { Context } from "../context";
import { escape } from "../markup";
import { locationOf, type Match, nameOf } from "../places";
import { isReported, type Snapshot } from "../project";
import { summaryOf } from "../protocol";
import { atSpot, markedPartOf, opposed } from "../spots";
import { type Mark, Steadier } from "../steadier";
import { storedDiagnostic, storedProblemsOf } from "../storedProblems";

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity | undefined>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
  off: undefined,
};

/** Go to References lists them all. */
const MOST_LINKED_TWINS = 10;
const LONGEST_QUOTE = 70;

function quote(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).replace(/\s\S*$/, "")}…` : text;
}

function messageOf(root: string, { finding, here, twins }: Match): string {
  const { kind, generated, occurrences } = finding;
  if (generated) return `One of ${summaryOf(generated)}. The others are quiet.`;
  const [other, others] = [twins[0]!, here.spot ? twins.length : occurrences.length - 1];
  return RULES[kind].message({ finding, here, other, others, name: nameOf(root, atSpot(other), here.file) });
}

/** Says where a twin stands. The hover has its words. */
function noteOn({ documents }: Snapshot, { file, sentences }: Occurrence): string {
  const title = documents.get(file)!.sections[sentences[0]!.section]?.title;
  return title ? `Under “${quote(title)}”` : "Before any heading";
}

function markOf({ uris }: Context, snapshot: Snapshot, finding: Finding, here: Occurrence): Mark {
  const { workspace, documents } = snapshot;
  const { id, kind, quietReason, occurrences } = finding;
  // A sentence may stand in thousands of places, and each is marked.
  const twins = here.spot
    ? opposed({ finding, here })
    : occurrences.slice(0, MOST_LINKED_TWINS + 1).filter((twin) => twin !== here);
  const [{ start, end }, document] = [markedPartOf(here), documents.get(here.file)!];
  const diagnostic: Diagnostic = {
    range: { start: document.positionAt(start), end: document.positionAt(end) },
    severity: SEVERITIES[quietReason === "typo" ? "hint" : workspace.configuration.severity[kind]],
    source: "sayonce",
    code: kind,
    message: escape(messageOf(workspace.root, { finding, here, twins }), "plain"),
    relatedInformation: twins
      .slice(0, MOST_LINKED_TWINS)
      .map((twin) => ({ location: locationOf(uris, atSpot(twin)), message: escape(noteOn(snapshot, twin), "plain") })),
  };
  return { finding: id, start, end, diagnostic };
}

function marksIn(context: Context, snapshot: Snapshot, file: string): Mark[] {
  const findings = snapshot.analysis.findingsIn(file).filter((finding) => isReported(snapshot, finding));
  const marks = findings.flatMap((finding) =>
    finding.occurrences.filter((here) => here.file === file).map((here) => markOf(context, snapshot, finding, here)),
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
  const wanted = new Set<string>();
  const steadier = new Steadier(buffers, publishOpen);

  function show(uri: string, diagnostics: Diagnostic[], version?: number): void {
    wanted.add(uri);
    const params = { uri, version, diagnostics };
    const summary = JSON.stringify(params);
    if (shown.get(uri) !== summary) void connection.sendDiagnostics(params);
    shown.set(uri, summary);
  }

  function publishOpen(): void {
    for (const buffer of buffers.all()) {
      const { file, document, disk, cells } = buffer;
      if (disk === "deleted") continue;
      const snapshot = projects.of(file)?.snapshot;
      const analysed =
        snapshot?.buffers.get(file) ?? (snapshot?.isPartial ? undefined : snapshot?.documents.get(file)?.source);
      // Until the analysis has caught up with the text, the editor moves the old marks along by itself.
      const documents = cells?.documents ?? [document];
      if (!snapshot || analysed !== document.getText()) {
        for (const { uri } of documents) wanted.add(uri);
        continue;
      }
      const diagnostics = steadier.steady(buffer, marksIn(context, snapshot, file));
      const byCell = cells?.share(diagnostics);
      for (const { uri, version } of documents) show(uri, byCell ? (byCell.get(uri) ?? []) : diagnostics, version);
    }
  }

  function publish(): void {
    wanted.clear();
    publishOpen();
    for (const snapshot of projects.snapshots()) {
      const problems = configurationDiagnostics(snapshot);
      if (problems.length > 0) show(uris.uriOf(join(snapshot.workspace.root, CONFIGURATION_FILE)), problems);
      for (const problem of storedProblemsOf(context, snapshot))
        show(uris.uriOf(problem.file), [storedDiagnostic(problem)]);
      for (const file of settings.diagnoseWorkspace && !snapshot.isPartial ? snapshot.documents.keys() : []) {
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

  projects.onDidAnalyseOpenFiles(publishOpen);
  projects.onDidAnalyse(publish);
  settings.onDidChange(publish);
  // A file that was analysed from disk has its marks as soon as it opens.
  buffers.onDidChange(({ change }) => (change === "opened" || change === "closed") && publish());
}
