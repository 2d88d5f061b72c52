import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDocument } from "../files/read";
import { CONFIGURATION_FILE, DEFAULT_CONFIGURATION } from "./defaults";
import { parseConfiguration } from "./parse";
import type { Configuration, LoadedConfiguration } from "./types";

/** A root without a configuration file has the defaults. */
export async function loadConfiguration(
  root: string,
  earlier: Configuration = DEFAULT_CONFIGURATION,
): Promise<LoadedConfiguration> {
  const file = join(root, CONFIGURATION_FILE);
  if (!existsSync(file)) return { configuration: DEFAULT_CONFIGURATION, problems: [] };
  const document = await readDocument(file);
  if ("source" in document) return parseConfiguration(document.source, earlier);
  const start = { line: 0, character: 0 };
  const problem = { message: `The configuration was not read: ${document.skipReason}.`, range: { start, end: start } };
  return { configuration: earlier, problems: [problem] };
}
