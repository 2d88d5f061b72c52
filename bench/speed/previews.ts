// How often a preview shows the edited page just what the whole analysis then does.
import { isDeepStrictEqual } from "node:util";
import { openWorkspace } from "../../server/src/engine";
import type { Analysis } from "../../server/src/engine/types";
import { markdownTable } from "../statistics";
import { applied, trialsIn } from "./edits";
import { LARGE, SMALL, type Stage } from "./stage";

function shownIn(analysis: Analysis, file: string): unknown[] {
  return analysis
    .findingsIn(file)
    .filter(({ quiet }) => !quiet)
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ id, kind, score, occurrences }) => [
      id,
      kind,
      score,
      occurrences.map((one) => [one.file, one.range, one.spot]),
    ]);
}

async function rowFor(stage: Stage, name: string): Promise<string[]> {
  const workspace = await openWorkspace(stage.copyOf(name), { cacheDirectory: stage.cacheOf(name) });
  await workspace.analyse();
  const counts = { edits: 0, previewed: 0, right: 0 };
  for (const { document, edits } of trialsIn([...workspace.documents()])) {
    const { file, source } = document;
    workspace.setReference(file, source);
    // Each edit also undoes the one before.
    for (const edit of edits) {
      workspace.setBuffer(file, applied(source, edit));
      const [preview, whole] = [await workspace.preview(), await workspace.analyse()];
      counts.edits++;
      counts.previewed += Number(preview !== undefined);
      counts.right += Number(preview !== undefined && isDeepStrictEqual(shownIn(preview, file), shownIn(whole, file)));
    }
    workspace.closeBuffer(file);
  }
  await workspace.dispose();
  return [name, ...Object.values(counts).map(String)];
}

export async function reportOnPreviews(stage: Stage): Promise<string> {
  return markdownTable(
    ["Workspace", "Edits", "Previewed", "Exact"],
    [await rowFor(stage, SMALL), await rowFor(stage, LARGE)],
  );
}
