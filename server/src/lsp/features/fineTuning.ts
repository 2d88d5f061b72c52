import type { JudgedPair } from "../../engine/types";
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
  RevertRequest,
} from "../protocol";
import { answer } from "../requests";
import { storingProject } from "../storingProject";

const ADOPTED = 'It is now in use. "Sayonce: Revert Fine-tuned Model" goes back.';
const NOT_ADOPTED = "It was not adopted. More labels will help.";
const REPORT_EVERY_MS = 500;

async function candidatesOf(project: Project, signal: AbortSignal): Promise<Iterable<JudgedPair>> {
  const workspace = await project.workspace();
  await workspace.analyse({ signal });
  return workspace.candidates();
}

async function train(
  { connection }: Context,
  project: Project,
  params: FineTuneParams,
  signal: AbortSignal,
): Promise<TuningResult> {
  const path = labelsPath(project.layout.root);
  if ((await readStored(path)) === undefined)
    throw new InputError('There are no labels yet. Run "Sayonce: Label Pairs" first.');
  let lastReport = 0;
  return tune((await readPairsFile(path)).pairs, {
    backend: params.backend,
    tfjsNode: params.tfjsNode,
    cacheDirectory: defaultCacheDirectory(),
    candidates: () => candidatesOf(project, signal),
    signal,
    onProgress(progress) {
      if (Date.now() < lastReport + REPORT_EVERY_MS) return;
      lastReport = Date.now();
      void connection.sendNotification(FineTuneProgress, { done: progress.done, message: describeTimeLeft(progress) });
    },
  });
}

export function registerFineTuning(context: Context): void {
  const { connection, uris } = context;
  /** The model that was not adopted, in case the writer insists. */
  let passedOver: { root: string; result: TuningResult } | undefined;

  async function conclude(project: Project, result: TuningResult, adopted: boolean): Promise<FineTuneResult> {
    const { root } = project.layout;
    if (adopted) project.changedOnDisk([await adopt(root, result.files)]);
    passedOver = adopted ? undefined : { root, result };
    const outcome = adopted ? ADOPTED : NOT_ADOPTED;
    return {
      uri: uris.uriOf(root),
      adopted,
      summary: `${describeVerdict(result)} ${outcome}`,
      page: reportPage(result, outcome),
    };
  }

  connection.onRequest(FineTuneRequest, (params, token) =>
    answer(token, async (signal) => {
      const project = await storingProject(context, params);
      const result = await train(context, project, params, signal);
      return conclude(project, result, result.report.better);
    }),
  );
  connection.onRequest(AdoptRequest, (params, token) =>
    answer(token, async () => {
      const project = await storingProject(context, params);
      if (passedOver?.root !== project.layout.root) throw new InputError("That model is gone. Fine-tune again.");
      return conclude(project, passedOver.result, true);
    }),
  );
  connection.onRequest(RevertRequest, (params, token) =>
    answer(token, async () => {
      const project = await storingProject(context, params);
      const model = await revert(project.layout.root);
      project.changedOnDisk([ownModelDirectory(project.layout.root)]);
      return model;
    }),
  );
}
