// Fixes that record what the writer has decided, and leave the text alone.
import type { Range } from "vscode-languageserver/node";
import { isRepetition } from "../../edits";
import { identityOf } from "../../prose";
import { rewordedPairs } from "../../report/counterparts";
import { nameOf, type View } from "../places";
import { counted, type LabelParams, MOST_FILES_KEPT, ServerCommand } from "../protocol";
import { isOnDisk, pathBelow } from "../uris";
import type { Fix, FixMaker } from "./fix";

function labelFix(title: string, view: View, pairs: LabelParams["pairs"], label: LabelParams["label"]): Fix {
  const params: LabelParams = { uri: view.buffer.document.uri, pairs, label };
  return { title, command: ServerCommand.label, args: [params] };
}

export const keepFixes: FixMaker = ({ uris }, view, { finding, here, twins }, offers) => {
  if (!view.project.layout.canStore) return [];
  const { uri } = view.buffer.document;
  const args = [uri, finding.id];
  if (finding.generated) {
    const { folder, pages } = finding.generated;
    const title = `Exclude ${counted(pages, "generated page")}${folder && ` of ${folder}`}`;
    return [{ title, command: ServerCommand.exclude, args }];
  }
  if (here.spot) return [{ title: "Dismiss: these are meant to differ", command: ServerCommand.keep, args }];
  // With no include to put them in, the copies can at least be kept in step.
  const how = isRepetition(finding) && !offers.hasIncludes(here) ? " in step: warn when one copy changes" : "";
  const fixes: Fix[] = [{ title: `Keep this repetition${how}`, command: ServerCommand.keep, args }];
  const others = [...new Set(twins.map(({ file }) => file))].filter((file) => file !== here.file);
  if (others.length > 0 && others.length < MOST_FILES_KEPT && [here.file, ...others].every(isOnDisk)) {
    const { root } = view.snapshot.workspace;
    const between =
      others.length === 1 ? `this file and ${pathBelow(root, others[0]!)}` : `these ${others.length + 1} files`;
    const all = [uri, ...others.map((file) => uris.uriOf(file))];
    fixes.push({ title: `Keep all repetition between ${between}`, command: ServerCommand.keepBetween, args: all });
  }
  return fixes;
};

export const labelFixes: FixMaker = (_context, view, { finding, here }) => {
  // Copies that differ at a spot need not pair their sentences one for one, so a label could land on the wrong pair.
  if (!view.project.layout.canStore || here.spot) return [];
  const pairs = rewordedPairs(finding, here, false);
  if (pairs.length === 0) return [];
  const fixes = [labelFix("Not a duplicate", view, pairs, "not-same")];
  const isSettled = finding.kind === "paraphrase" && finding.score === 1 && !finding.partial;
  // After this label, fixes may put either wording in place of the other.
  const title = `Is a duplicate${finding.kind === "overlap" || finding.partial ? ", and neither says more" : ""}`;
  return isSettled ? fixes : [...fixes, labelFix(title, view, rewordedPairs(finding, here, true), "same")];
};

/** Lets the writer report a duplicate that the model has missed. */
export async function nearestSentenceFixes(view: View, range: Range, signal: AbortSignal): Promise<Fix[]> {
  const [sentence] = view.within(view.analysed.sentences, range);
  if (!sentence || !view.project.layout.canStore || view.matches(range, { quiet: true }).length > 0) return [];
  const nearest = await view.nearestTo(sentence, signal);
  if (!nearest || (nearest.ruling.label === "different" && !nearest.ruling.labelled)) return [];
  const pair = { a: sentence.text, b: nearest.sentences[0]!.text };
  if (identityOf(pair.a) === identityOf(pair.b)) return [];
  const title = `Is a duplicate of ${nameOf(view.snapshot.workspace.root, nearest, view.buffer.file)}: “${pair.b}”`;
  return [labelFix(title, view, [pair], "same")];
}
