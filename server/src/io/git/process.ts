import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "../../errors";
import { nearestWith } from "../files/root";
import { realPathOf } from "../writable";

export interface GitResult {
  readonly ok: boolean;
  readonly output: Buffer;
  /** Standard error, on one line. It may end with advice. */
  readonly complaint: string;
}

const ENVIRONMENT = {
  // A hook's settings would point git at another repository than the folder's own.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  // A partial clone fetches what it lacks, with whichever program its configuration names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  LC_ALL: "C",
};

/**
 * A repository's configuration can name programs. Only these commands are offered, because none of them reads the
 * working files through a filter, a text conversion or a diff driver.
 */
type Plumbing = "cat-file" | "check-attr" | "ls-files" | "ls-tree" | "merge-base" | "rev-parse";

export async function runGit(folder: string, args: readonly [Plumbing, ...string[]], input = ""): Promise<GitResult> {
  // On a Mac without the developer tools, each start of git asks the user to install them.
  if (!nearestWith(".git", await realPathOf(resolve(folder)))) {
    return { ok: false, output: Buffer.alloc(0), complaint: "not a git repository" };
  }
  try {
    const child = spawn("git", ["-C", folder, "--no-pager", "-c", "core.fsmonitor=", ...args], {
      // Windows looks for the program in the working directory first.
      cwd: dirname(process.execPath),
      env: { ...process.env, ...ENVIRONMENT },
      windowsHide: true,
    });
    // Git may fail before it has read its input.
    child.stdin.on("error", () => undefined).end(input);
    const [output, errors] = await Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, "close")]);
    const complaint = errors
      .toString()
      .replace(/^(fatal|error): /, "")
      .trim()
      .replace(/(:?)\s*\n\s*/g, (_, colon) => (colon ? ": " : ". "));
    return { ok: child.exitCode === 0, output, complaint };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new InputError(
      `Cannot run git: ${isMissing ? "it is not installed, or not on the PATH." : messageOf(error)}`,
    );
  }
}

/** For a command that ends each item with a NUL. */
export async function listGit(folder: string, args: Parameters<typeof runGit>[1], input?: string): Promise<string[]> {
  const { ok, output, complaint } = await runGit(folder, args, input);
  if (!ok) throw new InputError(`Git cannot list the files of ${folder}: ${complaint}`);
  return output.toString().split("\0");
}

export interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly bytes: Buffer;
}

/** Undefined if there is no such object. The name goes in on standard input, so it is never taken for an option. */
export async function readObject(folder: string, name: string): Promise<GitObject | undefined> {
  return /[\0\r\n]/.test(name) ? undefined : (await readObjects(folder, [name]))[0];
}

/** Git stops at an object that a partial clone lacks, so all from there on are undefined too. */
export async function readObjects(folder: string, names: readonly string[]): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const { output } = await runGit(folder, ["cat-file", "--batch"], `${names.join("\n")}\n`);
  let at = 0;
  return names.map(() => {
    const end = output.indexOf("\n", at);
    if (end < 0) return undefined;
    const header = /^([0-9a-f]{40,}) (\w+) (\d+)$/.exec(output.toString("utf8", at, end));
    at = end + 1;
    if (!header) return undefined;
    const bytes = output.subarray(at, at + Number(header[3]));
    at += bytes.length + 1;
    return { id: header[1]!, type: header[2]!, bytes };
  });
}
