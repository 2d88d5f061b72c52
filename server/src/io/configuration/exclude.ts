import { join } from "node:path";
import { InputError } from "../../errors";
import { putJson } from "../json";
import { updateStored } from "../stored";
import { CONFIGURATION_FILE } from "./defaults";
import { parseConfiguration } from "./parse";

/** Adds to `exclude` in the root's configuration, and leaves its comments as they are. */
export function addExclusions(root: string, globs: readonly string[]): Promise<void> {
  return updateStored(root, join(root, CONFIGURATION_FILE), (stored) => {
    const { configuration, problems } = parseConfiguration(stored);
    if (problems.length > 0) throw new InputError(`Correct ${CONFIGURATION_FILE} first: ${problems[0]!.message}`);
    const added = globs.filter((glob) => !configuration.exclude.includes(glob));
    return added.reduce((text, glob) => putJson(text, ["exclude", -1], glob), stored.trim() ? stored : "{}\n");
  });
}
