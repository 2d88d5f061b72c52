import { build } from "esbuild";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const VSIX = resolve("sayonce.vsix");
/** VS Code puts a socket in the profile, and macOS's own temporary folder leaves its path too little room. */
const TEMPORARY = process.platform === "darwin" ? "/tmp" : tmpdir();

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "telemetry.telemetryLevel": "off",
};

/** A throwaway workspace and profile, so that a run touches nothing of the user's. */
export class Sandbox {
  readonly folder = realpathSync.native(mkdtempSync(join(TEMPORARY, "sayonce-")));
  readonly workspace = join(this.folder, "docs");
  readonly extensions = join(this.folder, "extensions");
  readonly profileFlags = [`--user-data-dir=${join(this.folder, "user")}`, `--extensions-dir=${this.extensions}`];
  readonly env = { SAYONCE_CACHE_DIR: join(this.folder, "cache"), SAYONCE_TEST_GREP: process.argv[2] ?? "" };

  constructor(settings: object = {}) {
    mkdirSync(this.workspace);
    mkdirSync(join(this.folder, "user", "User"), { recursive: true });
    writeFileSync(join(this.folder, "user", "User", "settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
  }

  /**
   * Bundles the suite into the extension that the VSIX installed. Code inside that folder gets the extension's own
   * `vscode` object, and so can watch the pick lists and panels that it makes.
   */
  async addSuite() {
    const extension = join(
      this.extensions,
      readdirSync(this.extensions).find((name) => name.startsWith("sayonce."))!,
    );
    const suite = join(extension, "suite.js");
    const mocha = createRequire(import.meta.url).resolve("mocha");
    const parts = readdirSync("test/editor/suite").filter((name) => name.endsWith(".suite.ts"));
    const imports = parts.sort().map((name) => `() => import("./${name}")`);
    await build({
      stdin: {
        contents: `import { runSuite } from "./runner"; export const run = () => runSuite([${imports.join(", ")}]);`,
        resolveDir: "test/editor/suite",
      },
      outfile: suite,
      bundle: true,
      platform: "node",
      external: ["vscode", mocha],
      alias: { mocha },
    });
    return { extension, suite };
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
