import type { Command } from "commander";
import { InputError } from "../errors";
import { keptPath } from "../io/keptStore";
import { ID_HELP, splitIds, withFindings, withScopeOptions, type IdOptions } from "./ids";
import { withExamples } from "./options";
import { print, printable, shownPath } from "./output";
import { adviceOn, headlineOf, shortId } from "./reports/phrases";

async function keep(words: readonly string[], options: IdOptions): Promise<void> {
  const { ids, paths } = splitIds(words);
  await withFindings(ids, paths, options, async (workspace, findings) => {
    const generated = findings.find((finding) => finding.generated);
    if (generated) throw new InputError(`${shortId(generated)} stands for generated pages. ${adviceOn(generated)}.`);
    for (const finding of findings) {
      await workspace.keep(finding);
      const verb = finding.occurrences[0]!.spot ? "Dismissed" : "Kept";
      print([`${verb} ${shortId(finding)}, ${finding.kind}: ${headlineOf(finding)}.`]);
    }
    print([`Commit ${printable(shownPath(keptPath(workspace.root)))} with the docs.`]);
  });
}

export function registerKeep(program: Command): void {
  const command = program
    .command("keep")
    .summary("keep a repetition, or dismiss a warning")
    .description("Record in .sayonce/kept.json that findings are meant. Kept copies are still watched for stale ones.")
    .usage("[options] <id...> [paths...]")
    .argument("<id...>", `${ID_HELP}; then the paths that were checked, if any`)
    .action(keep);
  withExamples(withScopeOptions(command), {
    "Keep a repetition that `sayonce check docs` has shown": "sayonce keep 3f9a61c2 docs",
    "Say that an edit is not meant for its copies": "sayonce keep 81d07b4e --since origin/main",
  });
}
