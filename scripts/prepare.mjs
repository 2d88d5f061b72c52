// Runs on `npm install`, on `npm pack`, and on an install from a git URL, where nothing has been built yet.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// A global install hands its own settings down to these commands.
const env = { ...process.env, npm_config_global: "false", npm_config_location: "project" };
// Standard output is left to npm, whose `--json` answers go there.
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2], env });

// A global install from a git URL comes here without the development tools.
if (!existsSync("node_modules/esbuild")) run("npm ci --include=dev --ignore-scripts --prefix .");
run("npm run --silent build");
run("npm run --silent build:types");
