import { createVSIX } from "@vscode/vsce";
import { readFileSync, statSync, writeFileSync } from "node:fs";

const VSIX = "sayonce.vsix";
const MAX_MEGABYTES = 50;
const README = "dist/README.md";

/** An extension's page shows only pictures and links with a public address, which the repository's files lack. */
function withoutRelativeLinks(markdown: string): string {
  return markdown
    .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\n*/g, "")
    .replace(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, "$1");
}

writeFileSync(README, withoutRelativeLinks(readFileSync("README.md", "utf8")));
await createVSIX({ packagePath: VSIX, readmePath: README, dependencies: false, allowMissingRepository: true });

const megabytes = statSync(VSIX).size / 1e6;
if (megabytes > MAX_MEGABYTES) throw new Error(`${VSIX} has ${megabytes.toFixed(1)} MB, over ${MAX_MEGABYTES}.`);
