import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The code whose results the cache holds. */
const FOLDERS = ["kernels", "src/prose", "src/text", "src/model", "src/detect", "src/io/cache"];
const TARGET = "server/src/io/cache/code.generated.ts";

/** Names the cache's files, so that no version of Sayonce reads what another worked out. */
export function writeCodeHash(): void {
  const sources = FOLDERS.map((folder) => join("server", folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.generated)\.ts$/.test(path));
  const hash = createHash("sha256");
  for (const path of ["package.json", ...sources.sort()]) hash.update(readFileSync(path));
  writeFileSync(TARGET, `export const CODE_HASH: string = "${hash.digest("hex")}";\n`);
}
