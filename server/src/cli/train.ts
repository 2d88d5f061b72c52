import { type Command, Option } from "commander";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../errors";
import {
  adopt,
  BACKEND_CHOICES,
  type BackendChoice,
  describeTimeLeft,
  LAYER_CHOICES,
  type LayerChoice,
  reportPage,
  tune,
} from "../tuning";
import { writeFileAtomically } from "../io/atomic";
import { defaultCacheDirectory } from "../io/cache";
import { CONFIGURATION_FILE } from "../io/configuration";
import { findRoot } from "../io/files";
import { labelsPath } from "../io/labelStore";
import { holdsModel, ownModelDirectory, shippedModelDirectory, writeModel } from "../io/modelStore";
import { contradictions, describeProblem } from "../io/pairs";
import { readStored, STORE_FOLDER } from "../io/stored";
import { checkStaysInside, checkWritable, naming } from "../io/writable";
import { Exit, EXIT_INTERRUPTED } from "./exit";
import { type CommonOptions, formatOption, wholeNumber, withExamples } from "./options";
import { print, printJson, shownPath, warn } from "./output";
import { maxScoreOption, PAIRS_HELP, readPairs } from "./pairsFile";
import { ProgressBar } from "./progress";
import { trainingReport } from "./trainingReport";

interface TrainOptions extends CommonOptions {
  readonly out?: string;
  readonly force?: boolean;
  readonly report?: string;
  readonly layers: LayerChoice;
  readonly backend: BackendChoice;
  readonly search?: number;
  readonly seed: number;
  readonly epochs?: number;
  readonly maxScore?: number;
  readonly replay: boolean;
  readonly cache: boolean;
  readonly cacheDir?: string;
}

/** A file of pairs can lie anywhere, and names a root only when it lies in that root's store. */
function rootFor(path: string | undefined): Promise<string> {
  const folder = dirname(resolve(path ?? "."));
  return path && basename(folder) === STORE_FOLDER ? Promise.resolve(dirname(folder)) : findRoot(".");
}

/** With --out, the working directory may be anywhere, and need not be docs at all. */
function readsDocs(root: string, { replay, out }: TrainOptions): boolean {
  return replay && (!out || [CONFIGURATION_FILE, STORE_FOLDER, ".git"].some((name) => existsSync(join(root, name))));
}

async function run(named: string | undefined, options: TrainOptions): Promise<void> {
  const { out, report, layers, backend, search, seed, epochs } = options;
  const root = await rootFor(named);
  const path = named ?? labelsPath(root);
  if (!named && (await readStored(path)) === undefined) {
    throw new InputError(
      `There are no labels in ${shownPath(path)}. Run "Sayonce: Label Pairs" in VS Code or "sayonce label" here, or name a file of pairs.`,
    );
  }
  const pairs = await readPairs(path, { maxScore: options.maxScore });
  for (const problem of contradictions(pairs)) warn(describeProblem(path, problem));
  if (out && resolve(out) === shippedModelDirectory()) {
    throw new InputError("A fine-tuned model needs the shipped one, so --out cannot replace it.");
  }
  await checkWritable(out ?? join(root, STORE_FOLDER));
  if (!out) await checkStaysInside(root, ownModelDirectory(root));
  if (report) await checkWritable(dirname(report));

  const [bar, interruption] = [new ProgressBar(), new AbortController()];
  const interrupt = (): void => {
    warn("Cancelled. The model in use has not changed.");
    interruption.abort(new Exit(EXIT_INTERRUPTED));
  };
  process.once("SIGINT", interrupt);
  const result = await tune(pairs, {
    ...{ root, layers, backend, search, seed, epochs },
    paths: readsDocs(root, options) ? undefined : [],
    signal: interruption.signal,
    baseDirectory: options.model,
    cacheDirectory: options.cache ? (options.cacheDir ?? defaultCacheDirectory()) : undefined,
    onProgress: (progress) =>
      bar.show(progress.phase, Math.floor(100 * progress.done), 100, describeTimeLeft(progress)),
  }).finally(() => {
    bar.clear();
    process.off("SIGINT", interrupt);
    // Ctrl-C also ends the training process, whose failure is then no news.
    interruption.signal.throwIfAborted();
  });

  const adopted = !out && (result.report.better || options.force === true);
  let directory = out;
  let outcome = "It was not adopted. Label more pairs, or pass --force to use it all the same.";
  if (out) {
    await naming(out, writeModel(out, result.files));
    outcome = `It was written to ${out}${result.report.better ? "" : " all the same, as --out asks"}. Use it with --model.`;
  } else if (adopted) {
    directory = shownPath(await adopt(root, result.files));
    outcome = `It is now in use, from ${directory}. "sayonce revert" goes back.`;
  } else if (holdsModel(ownModelDirectory(root))) {
    outcome += ' The one that you tuned before stays in use until you run "sayonce revert".';
  }
  if (report) await naming(report, writeFileAtomically(report, reportPage(result, outcome)));
  if (options.format === "text") return print(trainingReport(result, outcome));
  printJson(result.model, {
    baseModel: result.baseModel,
    backend: result.backend,
    adopted,
    directory,
    ...result.report,
  });
}

export function registerTrain(program: Command): void {
  const command = program
    .command("train")
    .description("fine-tune the model on labelled pairs, and adopt it if it is better")
    .argument("[pairs]", `${PAIRS_HELP} (default: the root's .sayonce/labels.pairs)`)
    .option("--out <dir>", "write the model here, better or not, instead of adopting it")
    .addOption(new Option("--force", "adopt the model even if it is not better").conflicts("out"))
    .option("--report <file>", "also write the report as an HTML page")
    .addOption(
      new Option("--layers <layers>", "how much of the network to train").choices(LAYER_CHOICES).default("auto"),
    )
    .addOption(new Option("--backend <backend>", "where TensorFlow.js runs").choices(BACKEND_CHOICES).default("auto"))
    .option("--search <trials>", "first tune the hyper-parameters, in this many trials", wholeNumber(0, 1000))
    .option("--epochs <count>", "the most passes over the pairs", wholeNumber(1, 1000))
    .option("--seed <number>", "the same seed gives the same model", wholeNumber(0, 2 ** 31 - 1), 1)
    .option("--no-replay", "learn from the pairs alone, and do not read the workspace's docs")
    .option("--model <dir>", "the model to start from (default: the shipped model)")
    .option("--no-cache", "neither read nor write the cache and checkpoints")
    .option("--cache-dir <dir>", "where the cache and checkpoints are kept (default: your cache folder)")
    .addOption(maxScoreOption())
    .addOption(formatOption())
    .action(run);
  withExamples(command, {
    "Learn from the pairs labelled in this workspace": "sayonce train",
    "Make a model from a spreadsheet": "sayonce train pairs.csv --out tuned --report tuned.html",
  });
}
