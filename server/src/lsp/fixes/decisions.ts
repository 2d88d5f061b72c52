// Fixes that record what the writer has decided, and leave the text alone.
import type { Range } from "vscode-languageserver/node";
import { identityOf } from "../../prose";
import { counterpart, nameOf, type View } from "../places";
import { counted, type LabelParams, ServerCommand } from "../protocol";
import { isOnDisk, pathBelow } from "../uris";
import type { Fix, FixMaker } from "./fix";

function labelFix(title: string, view: View, pairs: LabelParams["pairs"], label: LabelParams["label"]): Fix {
  const params: LabelParams = { uri: view.buffer.document.uri, pairs, label };
  return { title, command: ServerCommand.label, args: [params] };
}

export const keepFixes: FixMaker = ({ uris }, view, { finding, here, twins }) => {
  if (!view.project.layout.canStore) return [];
  const { uri } = view.buffer.document;
  const args = [uri, finding.id];
  if (finding.generated) {
    const { folder, pages } = finding.generated;
    const title = `Exclude ${counted(pages, "generated page")}${folder && ` of ${folder}`}`;
    return [{ title, command: ServerCommand.exclude, args }];
  }
  if (here.spot) return [{ title: "Dismiss: these are meant to differ", command: ServerCommand.keep, args }];
  const fixes: Fix[] = [{ title: "Keep this repetition", command: ServerCommand.keep, args }];
  const other = twins.find(({ file }) => file !== here.file && isOnDisk(file))?.file;
  if (other && isOnDisk(here.file)) {
    const title = `Keep all repetition between this file and ${pathBelow(view.snapshot.workspace.root, other)}`;
    fixes.push({ title, command: ServerCommand.keepBetween, args: [uri, uris.uriOf(other)] });
  }
  return fixes;
};

export const labelFixes: FixMaker = (_context, view, { finding, here, twins }) => {
  // Copies that differ at a spot need not pair their sentences one for one, so a label could land on the wrong pair.
  if (!view.project.layout.canStore || here.spot) return [];
  // A copy is in its group for matching the original, and the original for matching each copy.
  const partners = here.role === "original" ? twins : twins.slice(0, 1);
  const all = partners.flatMap((twin) => {
    return here.sentences.map((sentence) => ({ a: sentence.text, b: counterpart(sentence, here, twin).text }));
  });
  const reworded = all.filter(({ a, b }) => identityOf(a) !== identityOf(b));
  const pairs = [...new Map(reworded.map((pair) => [JSON.stringify(pair), pair])).values()];
  if (pairs.length === 0) return [];
  const fixes = [labelFix("Not a duplicate", view, pairs, "not-same")];
  const isSettled = finding.kind === "paraphrase" && finding.score === 1;
  return isSettled ? fixes : [...fixes, labelFix("Is a duplicate", view, pairs, "same")];
};

/** Lets the writer report a duplicate that the model has missed. */
export async function nearestSentenceFixes(view: View, range: Range, signal: AbortSignal): Promise<Fix[]> {
  const [sentence] = view.within(view.analysed.sentences, range);
  if (!sentence || !view.project.layout.canStore || view.matches(range, { quiet: true }).length > 0) return [];
  const nearest = await view.nearestTo(sentence, signal);
  if (!nearest || nearest.label === "different") return [];
  const pair = { a: sentence.text, b: nearest.sentences[0]!.text };
  if (identityOf(pair.a) === identityOf(pair.b)) return [];
  const title = `Is a duplicate of ${nameOf(view.snapshot.workspace.root, nearest, view.buffer.file)}: “${pair.b}”`;
  return [labelFix(title, view, [pair], "same")];
}
