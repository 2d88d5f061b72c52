import { explain } from "../../engine/explain";
import type { Workspace } from "../../engine/types";
import { distinctPairs, lackingIn, pairsToLabel } from "../../tuning";
import { labelsPath } from "../../io/labelStore";
import { contradictions, parsePairs, slipsIn } from "../../io/pairs";
import { readStored } from "../../io/stored";
import type { Context } from "../context";
import { placeOf } from "../places";
import { CheckPairsRequest, type LabelQueue, LabelQueueRequest, type Place, UnlabelRequest } from "../protocol";
import { answer } from "../requests";
import { shade } from "../shading";
import { storingProject } from "../storingProject";

const PAIRS_PER_SITTING = 100;

/** Where each of the sentences first stands. */
function placesOf({ uris }: Context, workspace: Workspace, texts: ReadonlySet<string>): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const document of workspace.documents()) {
    for (const sentence of document.sentences) {
      if (!texts.has(sentence.text) || places.has(sentence.text)) continue;
      const { start, end } = sentence;
      const range = { start: document.positionAt(start), end: document.positionAt(end) };
      const stretch = { file: document.file, start, end, range, text: sentence.text, sentences: [sentence] };
      places.set(sentence.text, placeOf(uris, workspace.root, stretch));
    }
  }
  return places;
}

async function queueOf(context: Context, workspace: Workspace): Promise<LabelQueue> {
  const { root, model, configuration } = workspace;
  const labelled = parsePairs((await readStored(labelsPath(root))) ?? "", labelsPath(root)).pairs;
  const same = configuration.threshold ?? model.thresholds.same[configuration.sensitivity];
  const chosen = pairsToLabel(workspace.candidates(), labelled, { ...model.thresholds, same }, PAIRS_PER_SITTING);
  const places = placesOf(context, workspace, new Set(chosen.flatMap(({ a, b }) => [a, b])));
  const pairs = chosen.flatMap(({ a, b }) => {
    const [placeA, placeB, words] = [places.get(a), places.get(b), explain(model, a, b, "same")];
    return placeA && placeB ? [{ a: shade(a, words.a), b: shade(b, words.b), places: [placeA, placeB] as const }] : [];
  });
  const labels = distinctPairs(labelled);
  return { uri: context.uris.uriOf(root), labelled: labels.length, lacking: lackingIn(labels), pairs };
}

export function registerLabelling(context: Context): void {
  const { connection } = context;
  connection.onRequest(LabelQueueRequest, (params, token) =>
    answer(token, async (signal) => {
      const project = await storingProject(context, params);
      const workspace = await project.workspace();
      await workspace.analyse({ signal });
      return queueOf(context, workspace);
    }),
  );
  connection.onRequest(UnlabelRequest, (params, token) =>
    answer(token, async () => {
      const project = await storingProject(context, params);
      await (await project.workspace()).unlabel(params.a, params.b);
      project.refresh(0);
      return null;
    }),
  );
  connection.onRequest(CheckPairsRequest, ({ text }) => {
    const { pairs, problems } = parsePairs(text, "open.pairs");
    return [...slipsIn(text), ...problems, ...contradictions(pairs)];
  });
}
