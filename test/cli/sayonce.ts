import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { temporaryFolder } from "../support/docs";

export const CLI = resolve("dist/cli.js");

export function environment(extra) {
  return {
    ...process.env,
    NO_COLOR: undefined,
    FORCE_COLOR: undefined,
    SAYONCE_CACHE_DIR: temporaryFolder(),
    ...extra,
  };
}

export function sayonce(cwd, args, env) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: environment(env),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}

/** `sayonce check`, with no worker threads, which cost more to start than a few sentences take. */
export function check(cwd, ...args) {
  return sayonce(cwd, ["check", "--threads", "0", ...args]);
}

/** The exit status, then a line such as `exact a.md b.md` for each finding. */
export function verdict(cwd, ...args) {
  const { status, stdout, stderr } = check(cwd, "--format", "json", ...args);
  if (status === 2) return [status, stderr];
  const lineOf = ({ kind, occurrences }) => [kind, ...occurrences.map(({ file }) => file).sort()].join(" ");
  return [status, ...JSON.parse(stdout).findings.map(lineOf)];
}
