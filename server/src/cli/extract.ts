import { InvalidArgumentError, type Command } from "commander";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { groupBy } from "../collections";
import { applyEdits, INCLUDE_NAME, isRepetition, isWithheld, Offers, planFor, REASONS, type Change } from "../edits";
import type { Documents, Workspace } from "../engine/types";
import { InputError } from "../errors";
import { rewrite, type Rewrite } from "../io/rewrite";
import { SITE_FILES } from "../io/siteFiles";
import type { Finding, Occurrence } from "../rules/finding";
import { ID_HELP, PATHS_HELP, splitIds, withFindings, withScopeOptions, type IdOptions } from "./ids";
import { withExamples } from "./options";
import { counted, print, printable, shownPath, shownPlace, warn } from "./output";

interface ExtractOptions extends IdOptions {
  readonly dryRun?: boolean;
  readonly name?: string;
  readonly from?: string;
  readonly reworded?: boolean;
}

function includeName(value: string): string {
  if (INCLUDE_NAME.test(value)) return value;
  throw new InvalidArgumentError("It must be letters, digits and hyphens, with no folder and no extension.");
}

async function copyAt({ occurrences }: Finding, place: string | undefined): Promise<Occurrence> {
  if (place === undefined) return occurrences[0]!;
  const [, path, line] = /^(.*?)(?::(\d+))?(?::\d+)?$/s.exec(place)!;
  const names = [resolve(path!), await realpath(path!).catch(() => "")];
  const holdsLine = ({ range }: Occurrence): boolean =>
    range.start.line < Number(line) && Number(line) <= range.end.line + 1;
  const copy = occurrences.find((one) => names.includes(one.file) && (!line || holdsLine(one)));
  if (!copy) throw new InputError(`The finding has no copy at ${place}.`);
  return copy;
}

function rewritesOf(changes: readonly Change[], documents: Documents): Rewrite[] {
  return [...groupBy(changes, ({ place }) => place.file)].map(([file, own]) => {
    const edits = own.flatMap(({ outcome }) => (isWithheld(outcome) ? [] : outcome));
    const before = documents.get(file)!.source;
    return {
      file,
      before,
      after: applyEdits(
        before,
        edits.sort((a, b) => a.start - b.start || a.end - b.end),
      ),
    };
  });
}

/** In a pipe it is exact, for `git apply`. */
function printDiff(rewrites: readonly Rewrite[]): void {
  for (const { file, before, after } of rewrites) {
    const names = [before === undefined ? "/dev/null" : `a/${shownPath(file)}`, `b/${shownPath(file)}`] as const;
    const patch = createTwoFilesPatch(...names, before ?? "", after, undefined, undefined, {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    });
    if (process.stdout.isTTY)
      print(
        patch
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => line.split("\t").map(printable).join("\t")),
      );
    else process.stdout.write(patch);
  }
}

function whyLeft({ place, outcome }: Change): string {
  const why = isWithheld(outcome) ? REASONS[outcome] : "It is worded or marked up otherwise: add --reworded.";
  return `Left ${shownPlace(place.file, place.range.start)}. ${why}`;
}

async function extractOne(workspace: Workspace, finding: Finding, id: string, options: ExtractOptions): Promise<void> {
  const refusal = (why: string): Error => new InputError(`Cannot extract ${id}. ${why}`);
  if (finding.generated) throw refusal("It stands for generated pages. Change what generates them, or exclude them.");
  if (!isRepetition(finding)) throw refusal("Its places do not all say the same. Bring them in line first.");
  const kept = await copyAt(finding, options.from);
  const { documents } = await workspace.analyse({ focus: [kept.file] });
  const plan = planFor("extract", finding, kept, new Offers(workspace.root, documents, SITE_FILES), options.name);
  if (plan === "noIncludes") {
    throw refusal(
      `${REASONS[plan]} Keep the copies in step with \`sayonce keep\`: --since then warns when one changes.`,
    );
  }
  if (typeof plan === "string") throw refusal(REASONS[plan]);

  const { file, text, sentences, setting } = plan.include!;
  const made = plan.changes.filter(
    ({ outcome, isOptional }) => !isWithheld(outcome) && (!isOptional || options.reworded),
  );
  const left = plan.changes.filter((change) => !made.includes(change)).map(whyLeft);
  if (made.length < 2) throw refusal("No other copy is verbatim. Add --reworded to give them this one's words.");
  const rewrites = [{ file, after: text }, ...rewritesOf(made, documents)];
  const { length } = kept.sentences;
  const notes = [
    ...(sentences < length
      ? [`The file has ${sentences} of the ${length} sentences. The rest cannot go with them.`]
      : []),
    ...left,
    ...(setting ? [`The site needs a setting for this. ${setting}`] : []),
  ];
  if (options.dryRun) {
    printDiff(rewrites);
    return notes.forEach(warn);
  }
  await rewrite(workspace.root, rewrites);
  print([
    `Wrote ${printable(shownPath(file))}, and included it in ${counted(made.length, "place")}:`,
    ...made.map(({ place }) => `  ${shownPlace(place.file, place.range.start)}`),
    ...notes,
  ]);
}

async function extract(id: string, paths: readonly string[], options: ExtractOptions): Promise<void> {
  if (splitIds([id, ...paths]).ids.length > 1)
    throw new InputError("Give one id: each finding gets a file of its own.");
  await withFindings([id], paths, options, (workspace, [finding, other]) => {
    if (other) throw new InputError(`${id} stands for several findings. Extract them one by one.`);
    return extractOne(workspace, finding!, id, options);
  });
}

export function registerExtract(program: Command): void {
  const command = program
    .command("extract")
    .description("move a repeated passage into one file, which each page includes")
    .argument("<id>", ID_HELP)
    .argument("[paths...]", PATHS_HELP)
    .option("--dry-run", "print the diff, and change nothing")
    .option("--name <name>", "the new file's name (default: its first words)", includeName)
    .option("--from <file[:line]>", "the copy whose words the file gets (default: the first)")
    .option("--reworded", "replace the reworded copies too")
    .action(extract);
  withExamples(withScopeOptions(command), {
    "See what would change": "sayonce extract 3f9a61c2 --dry-run",
    "Do it, with a name of your own": "sayonce extract 3f9a61c2 --name backup-warning",
  });
}
