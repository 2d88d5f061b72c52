// The generators that scripts/install-site-tools.sh installs.
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const TOOLS = resolve(".tools/sites");
export const PYTHON = join(TOOLS, "python/bin/python");

export async function load<Module>(name: string): Promise<Module> {
  const path = createRequire(join(TOOLS, "package.json")).resolve(name);
  return (await import(pathToFileURL(path).href)) as Module;
}
