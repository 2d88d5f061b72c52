// Installs the package in each way that users do, outside the checkout, and runs it there. The git URL gives HEAD.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "sayonce-install-"));
const docs = join(scratch, "docs");
const isWindows = process.platform === "win32";
// `npm run` hands down settings, such as the prefix, that a user's shell would not have.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|config_(local_|global_)?prefix)/.test(name),
);
const env = { ...Object.fromEntries(inherited), SAYONCE_CACHE_DIR: join(scratch, "cache") };

function run(program: string, args: string[], cwd: string) {
  execFileSync(program, args, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
}

function npm(args: string[], cwd: string) {
  run(process.execPath, [process.env.npm_execpath!, ...args, "--no-audit", "--no-fund", "--loglevel=error"], cwd);
}

function expectFindings(command: string) {
  const options = { cwd: docs, env, encoding: "utf8", shell: isWindows } as const;
  const { status, stdout, stderr } = spawnSync(command, ["check", "--format", "json"], options);
  assert.equal(status, 1, stderr);
  assert.ok(JSON.parse(stdout).findings.some(({ kind }) => kind === "paraphrase"));
}

/** Compiles a user's program against the installed declarations, and runs it. */
function expectTypedLibrary(project: string) {
  const program = `import { openWorkspace, type Finding } from "sayonce";
    const workspace = await openWorkspace(${JSON.stringify(docs)});
    const findings: readonly Finding[] = (await workspace.analyse()).findings;
    await workspace.dispose();
    // @ts-expect-error The declarations are more than \`any\`.
    if (findings[0]!.noSuchField) throw new Error();`;
  writeFileSync(join(project, "use.mts"), program);
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  run(
    process.execPath,
    [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", ...types, "use.mts"],
    project,
  );
  run(process.execPath, ["use.mjs"], project);
}

try {
  cpSync("examples", docs, { recursive: true });
  npm(["pack", "--pack-destination", scratch], ".");
  const sources = {
    "packed file": join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith(".tgz"))!,
    ),
    "git URL": `git+${pathToFileURL(resolve("."))}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    const project = mkdtempSync(join(scratch, "project-"));
    writeFileSync(join(project, "package.json"), "{}");
    npm(["install", source], project);
    expectFindings(join(project, "node_modules", ".bin", "sayonce"));
    expectTypedLibrary(project);
    console.log(`✔ from the ${name}, locally`);

    const prefix = join(project, "global");
    mkdirSync(join(prefix, "lib"), { recursive: true });
    // Without --install-links, npm links a git URL's temporary clone and then deletes it.
    npm(
      ["install", "--global", "--prefix", prefix, ...(name === "git URL" ? ["--install-links"] : []), source],
      scratch,
    );
    expectFindings(join(prefix, isWindows ? "" : "bin", "sayonce"));
    console.log(`✔ from the ${name}, globally`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
