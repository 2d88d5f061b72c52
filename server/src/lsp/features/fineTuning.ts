import { InputError } from "../../errors";
import { adopt, describeTimeLeft, describeVerdict, reportPage, revert, tune, type TuningResult } from "../../tuning";
import { defaultCacheDirectory } from "../../io/cache";
import { labelsPath } from "../../io/labelStore";
import { ownModelDirectory } from "../../io/modelStore";
import { readPairsFile } from "../../io/pairs";
import { readStored } from "../../io/stored";
import type { Context } from "../context";
import type { Project } from "../project";
import {
  AdoptRequest,
  type FineTuneParams,
  FineTuneProgress,
  FineTuneRequest,
  type FineTuneResult,
  percent,
  ReportCommand,
  RevertRequest,
} from "../protocol";
import { answer } from "../requests";
import { storingProject } from "../storingProject";

const [ADOPT, REVERT] = [
  { title: "Adopt", command: ReportCommand.adopt },
  { title: "Revert", command: ReportCommand.revert },
];
const REPORT_EVERY_MS = 500;

async function train(
  { connection }: Context,
  project: Project,
  params: FineTuneParams,
  signal: AbortSignal,
): Promise<TuningResult> {
  const { root, paths, nestedRoots } = project.layout;
  const path = labelsPath(root);
  if ((await readStored(path)) === undefined)
    throw new InputError('There are no labels yet. Run "Sayonce: Label Pairs" first.');
  let lastReport = 0;
  return tune((await readPairsFile(path)).pairs, {
    ...{ root, paths, nestedRoots },
    backend: params.backend,
    tfjsNode: params.tfjsNode,
    cacheDirectory: defaultCacheDirectory(),
    signal,
    onProgress(progress) {
      if (Date.now() < lastReport + REPORT_EVERY_MS) return;
      lastReport = Date.now();
      const message = [`${progress.phase} ${percent(progress.done)}`, describeTimeLeft(progress)]
        .filter(Boolean)
        .join(", ");
      void connection.sendNotification(FineTuneProgress, { message });
    },
  });
}

export function registerFineTuning(context: Context): void {
  const { connection, uris } = context;
  /** The report's buttons act on it. */
  let last: { root: string; result: TuningResult } | undefined;

  function reportOn(root: string, result: TuningResult, adopted: boolean, outcome: string): FineTuneResult {
    const [uri, { title, command }] = [uris.uriOf(root), adopted ? REVERT : ADOPT];
    const href = `command:${command}?${encodeURIComponent(JSON.stringify([uri]))}`;
    const page = reportPage(result, outcome, { title, href });
    return { uri, adopted, summary: `${describeVerdict(result)} ${outcome}`, page };
  }

  async function putInUse(project: Project, result: TuningResult): Promise<FineTuneResult> {
    project.changedOnDisk([await adopt(project.layout.root, result.files)]);
    return reportOn(project.layout.root, result, true, "It is now in use.");
  }

  connection.onRequest(FineTuneRequest, (params, token) =>
    answer(token, async (signal) => {
      const project = await storingProject(context, params);
      const [{ root }, result] = [project.layout, await train(context, project, params, signal)];
      signal.throwIfAborted();
      last = { root, result };
      if (result.report.better) return putInUse(project, result);
      return reportOn(root, result, false, "It is not in use. Label more pairs, or adopt it all the same.");
    }),
  );
  connection.onRequest(AdoptRequest, (params, token) =>
    answer(token, async () => {
      const project = await storingProject(context, params);
      if (last?.root !== project.layout.root) throw new InputError("That model is gone. Fine-tune again.");
      return putInUse(project, last.result);
    }),
  );
  connection.onRequest(RevertRequest, (params, token) =>
    answer(token, async () => {
      const project = await storingProject(context, params);
      const { root } = project.layout;
      const summary = `The ${await revert(root)} model is in use again.`;
      project.changedOnDisk([ownModelDirectory(root)]);
      const report =
        last?.root === root ? reportOn(root, last.result, false, `It is not in use. ${summary}`) : undefined;
      return { summary, page: report?.page };
    }),
  );
}
