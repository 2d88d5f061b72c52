import { MessageType, ShowMessageNotification, type WorkDoneProgressServerReporter } from "vscode-languageserver/node";
import { CONFIGURATION_FILE } from "../../io/configuration";
import type { Context } from "../context";
import { isReported } from "../project";
import { type Status, StatusNotification } from "../protocol";

/** An analysis that ends sooner than this, as those after a keystroke do, shows no progress. */
const PROGRESS_EVERY_MS = 400;

function statusOf({ projects }: Context, revision: number): Status {
  const snapshots = projects.snapshots();
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  return {
    progress: projects.all().find(({ progress }) => progress)?.progress,
    ready: projects.all().every(({ snapshot, failure }) => snapshot ?? failure),
    files: sum(snapshots.map(({ analysis }) => analysis.stats.files)),
    findings: sum(
      snapshots.map((each) => each.analysis.findings.filter((finding) => isReported(each, finding)).length),
    ),
    models: [...new Set(snapshots.map(({ workspace }) => workspace.model.id))],
    problems: [
      ...projects.all().flatMap(({ failure }) => failure ?? []),
      ...snapshots.flatMap(({ workspace }) => {
        return workspace.configurationProblems.map(({ message }) => `${CONFIGURATION_FILE}: ${message}`);
      }),
    ],
    revision,
  };
}

/** Other editors have no status item, so they get standard progress, and a message when an analysis fails. */
function standardReporter({ connection, client, projects }: Context): (status: Status) => void {
  let reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  let told = new Set<string>();
  return ({ progress }) => {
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
    const failures = new Set(projects.all().flatMap(({ failure }) => failure ?? []));
    for (const message of failures) {
      if (told.has(message)) continue;
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
    }
    told = failures;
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
  projects.onDidProgress(() => (timer ??= setTimeout(send, PROGRESS_EVERY_MS)));
  projects.onDidAnalyse(() => {
    revision++;
    send();
  });
}
