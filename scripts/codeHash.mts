import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The folders whose code each part of a snapshot rests on. A later part rests on the earlier ones too. */
const PARTS = {
  INDEX_CODE: ["src/prose", "src/text", "src/index", "src/io/files", "src/io/cache"],
  MODEL_CODE: ["kernels", "src/model"],
  RULES_CODE: ["src/passages", "src/rules", "src/engine", "src/io/configuration"],
};
const TARGET = "server/src/io/cache/code.generated.ts";

function hashOf(folders: readonly string[]): string {
  const sources = folders
    .map((folder) => join("server", folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.generated)\.(?:ts|json)$/.test(path));
  const hash = createHash("sha256");
  for (const path of ["package.json", ...sources.sort()]) hash.update(readFileSync(path));
  return hash.digest("hex");
}

/** So that no version of Sayonce reads what another worked out. */
export function writeCodeHash(): void {
  const lines = Object.entries(PARTS).map(
    ([name, folders]) => `export const ${name}: string = "${hashOf(folders)}";\n`,
  );
  writeFileSync(TARGET, lines.join(""));
}
