import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { InputError } from "../../errors";
import { readStored, writeStored } from "../stored";
import { CONFIGURATION_FILE } from "./defaults";
import { loadConfiguration } from "./load";

/** Adds to `exclude` in the root's configuration, and leaves its comments as they are. */
export async function addExclusions(root: string, globs: readonly string[]): Promise<void> {
  const { configuration, problems } = await loadConfiguration(root);
  if (problems.length > 0) throw new InputError(`Correct ${CONFIGURATION_FILE} first: ${problems[0]!.message}`);
  const path = join(root, CONFIGURATION_FILE);
  const stored = await readStored(path);
  let text = stored?.trim() ? stored : "{}\n";
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 };
  for (const glob of globs.filter((glob) => !configuration.exclude.includes(glob))) {
    text = applyEdits(text, modify(text, ["exclude", -1], glob, { formattingOptions }));
  }
  await writeStored(path, text);
}
