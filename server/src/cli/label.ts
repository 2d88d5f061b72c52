import { Argument, type Command } from "commander";
import { InputError } from "../errors";
import { labelsPath, type LabelledPair } from "../io/labelStore";
import { LABELS } from "../model/types";
import { identityOf } from "../prose";
import { rewordedPairs } from "../report/counterparts";
import type { Finding } from "../rules/finding";
import { ID_HELP, PATHS_HELP, withFindings, withScopeOptions, type IdOptions } from "./ids";
import { withExamples } from "./options";
import { counted, print, printable, shownPath } from "./output";
import { quote } from "./quote";

/** Where copies disagree, the pairs are the versions of the spot. */
function pairsOf(finding: Finding, isSame: boolean): { a: string; b: string }[] {
  const [first, ...others] = finding.occurrences;
  if (!first!.spot) return rewordedPairs(finding, first!, isSame);
  const a = first!.spot.wording;
  const versions = [...new Set(others.map(({ spot }) => spot!.wording))];
  return versions.flatMap((b) => (a && b && identityOf(a) !== identityOf(b) ? { a, b } : []));
}

async function label(id: string, name: LabelledPair["label"], paths: string[], options: IdOptions): Promise<void> {
  await withFindings([id], paths, options, async (workspace, findings) => {
    const pairs = findings.flatMap((finding) => pairsOf(finding, name === "same"));
    if (pairs.length === 0) {
      throw new InputError(`${id} has no two wordings to label. To make it quiet, use \`sayonce keep\`.`);
    }
    await workspace.label(pairs.map((pair) => ({ ...pair, label: name })));
    const isWarning = findings.some(({ occurrences }) => occurrences[0]!.spot);
    print([
      ...pairs.flatMap(({ a, b }) => [...quote(a), ...quote(b), ""]),
      `Labelled ${counted(pairs.length, "pair")} ${name} in ${printable(shownPath(labelsPath(workspace.root)))}.`,
      ...(isWarning ? ["A label may leave the warning. To dismiss it, use `sayonce keep`."] : []),
    ]);
  });
}

export function registerLabel(program: Command): void {
  const command = program
    .command("label")
    .summary("correct the model on a finding")
    .description(
      "Add a finding's reworded pairs to .sayonce/labels.pairs. With any label but same, they match no more.",
    )
    .argument("<id>", ID_HELP)
    .addArgument(new Argument("<label>", "how the sentences relate").choices([...LABELS, "not-same"]))
    .argument("[paths...]", PATHS_HELP)
    .action(label);
  withExamples(withScopeOptions(command), { "These are not duplicates": "sayonce label 3f9a61c2 not-same" });
}
