import { join, sep } from "node:path";
import { MessageType, ShowMessageNotification, type WorkDoneProgressServerReporter } from "vscode-languageserver/node";
import { CONFIGURATION_FILE } from "../../io/configuration";
import { joinCoverage, notesOnCoverage, notReadPhrase } from "../../io/files";
import type { StoredProblem } from "../../io/stored";
import type { Context } from "../context";
import { escape } from "../markup";
import { isReported, type Snapshot } from "../project";
import { counted, type Status, StatusNotification } from "../protocol";

/** An analysis that ends sooner than this, as those after a keystroke do, shows no progress. */
const PROGRESS_EVERY_MS = 400;

/** With the files named from the root. */
function problemsIn({ workspace: { root, configurationProblems, storedProblems } }: Snapshot): StoredProblem[] {
  return [
    ...configurationProblems.map(({ message, range: { start } }) => ({
      file: join(root, CONFIGURATION_FILE),
      line: start.line + 1,
      message: `${CONFIGURATION_FILE}:${start.line + 1}: ${message}`,
    })),
    ...storedProblems.map((problem) => ({ ...problem, message: problem.message.replaceAll(join(root, sep), "") })),
  ];
}

function statusOf({ projects, uris, client }: Context, revision: number): Status {
  const snapshots = projects.snapshots();
  const failures = projects.all().flatMap(({ failure }) => failure ?? []);
  const problems = snapshots.flatMap(problemsIn);
  const firsts = problems.filter(({ file }, at) => problems.findIndex((other) => other.file === file) === at);
  const outdated = snapshots.find(({ workspace }) => workspace.model.isOutdated);
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const coverage = joinCoverage(snapshots.map(({ workspace }) => workspace.coverage));
  const skipped = sum(snapshots.map(({ analysis }) => analysis.skipped.length));
  return {
    progress: projects.all().find(({ progress }) => progress)?.progress,
    ready: projects.all().every(({ snapshot, failure }) => snapshot?.isPartial === false || failure),
    files: sum(snapshots.map(({ analysis }) => analysis.stats.files)),
    notRead: [notReadPhrase(coverage), skipped > 0 && counted(skipped, "skipped file")].filter(Boolean).join(", "),
    notes: notesOnCoverage(coverage),
    findings: sum(snapshots.map((each) => each.analysis.count((finding) => isReported(each, finding)))),
    models: [...new Set(snapshots.map(({ workspace }) => workspace.model.id))],
    outdatedRoot: outdated && uris.uriOf(outdated.workspace.root),
    problems: [...failures, ...problems.map(({ message }) => message)],
    faultyFiles: failures.length > 0 ? [] : firsts.map(({ file, line }) => ({ uri: uris.uriOf(file), line })),
    isGitOff: !client.trusted,
    revision,
  };
}

/** Other editors have no status item, so they get standard progress, and a message for each new problem. */
function standardReporter({ connection, client }: Context): (status: Status) => void {
  let reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  let told = new Set<string>();
  return ({ progress, problems }) => {
    if (progress && client.showsProgress) {
      reporter ??= connection.window.createWorkDoneProgress().then(
        (created) => (created.begin("Sayonce", 0), created),
        () => undefined,
      );
      const share = Math.round((100 * progress.done) / Math.max(1, progress.total));
      void reporter.then((created) => created?.report(share, progress.phase));
    } else {
      void reporter?.then((created) => created?.done());
      reporter = undefined;
    }
    for (const problem of problems.filter((problem) => !told.has(problem))) {
      const message = escape(problem, "plain");
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
    }
    told = new Set(problems);
  };
}

export function registerStatus(context: Context): void {
  const { connection, client, projects } = context;
  const report = client.extension
    ? (status: Status): void => void connection.sendNotification(StatusNotification, status)
    : standardReporter(context);
  let revision = 0;
  let timer: NodeJS.Timeout | undefined;
  const send = (): void => {
    clearTimeout(timer);
    timer = undefined;
    report(statusOf(context, revision));
  };
  const sendIfAtWork = (): void => {
    timer = undefined;
    if (projects.all().some(({ progress }) => progress)) send();
  };
  projects.onDidProgress(() => (timer ??= setTimeout(sendIfAtWork, PROGRESS_EVERY_MS)));
  projects.onDidAnalyse(() => {
    revision++;
    send();
  });
}
