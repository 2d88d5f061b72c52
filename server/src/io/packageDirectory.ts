import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../errors";

/** Where Sayonce is installed. The bundles and the sources lie at different depths below it. */
export function packageDirectory(): string {
  for (let folder = __dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  throw new InputError("Cannot find Sayonce's own files. Install it again.");
}
