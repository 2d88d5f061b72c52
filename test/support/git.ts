import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { folderWith } from "./docs";

/** Git as a new user has it, whatever the settings of the machine or of a hook that runs the tests. */
export function git(root, ...args) {
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = { ...Object.fromEntries(own), GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: join(root, "none") };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commit(root) {
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "--message", "Edit");
}

/** A repository whose branch `main` has the fixture as its one commit. */
export function repositoryWith(fixture, ...initOptions) {
  const root = folderWith(fixture);
  git(root, "init", "--initial-branch", "main", ...initOptions);
  commit(root);
  return root;
}
