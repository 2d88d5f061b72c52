import { Random } from "../random";
import { suggest, type Trial } from "../tpe";
import { hyperParametersAt, SEARCH_DIMENSIONS } from "./hyperParameters";
import type { FineTuningHost, FineTuningJob, JudgeTraining, HyperParameters } from "./types";

/** The first trial is the defaults, so that the search never ends on something that it saw do worse. */
export async function searchHyperParameters(
  { search, seed }: FineTuningJob,
  host: FineTuningHost,
  lossOf: (hyperParameters: HyperParameters, trial: number) => Promise<number>,
): Promise<JudgeTraining["trials"]> {
  const saved = await host.load("search");
  const trials = saved ? (JSON.parse(new TextDecoder().decode(saved)) as Trial[]) : [];
  while (trials.length < search) {
    const point =
      trials.length === 0
        ? new Array<number>(SEARCH_DIMENSIONS).fill(0.5)
        : suggest(trials, SEARCH_DIMENSIONS, new Random(seed, trials.length));
    trials.push({ point, loss: await lossOf(hyperParametersAt(point), trials.length) });
    await host.save("search", new TextEncoder().encode(JSON.stringify(trials)));
  }
  return trials.map(({ point, loss }) => ({ hyperParameters: hyperParametersAt(point), loss }));
}
