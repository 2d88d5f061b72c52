import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { onTestFinished } from "vitest";
import { openWorkspace } from "../../server/src/engine";

export const S = "Restart the agent after you edit its settings file.";
export const S_REWORDED = "After you edit its settings file, restart the agent.";
export const T = "Backups are kept for thirty days and then removed.";
export const U = "The scheduler assigns each job to the least busy machine.";
export const V = "Passwords are hashed with a random salt before they are stored.";
export const W = "Large uploads are split into chunks that travel in parallel.";

export const STOCK = "For more information, see the following examples:";

export function temporaryFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "sayonce-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function write(root, name, contents) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), contents);
  return join(root, name);
}

/** Writes the files of a fixture, in which a line such as `--- a.md` starts each. Indentation is dropped. */
export function folderWith(fixture) {
  const root = temporaryFolder();
  const [, ...parts] = fixture.replace(/^ +/gm, "").split(/^--- (\S+)\n/m);
  for (let at = 0; at < parts.length; at += 2) write(root, parts[at], parts[at + 1]);
  return root;
}

export async function open(root, options = {}) {
  const workspace = await openWorkspace(root, { cacheDirectory: false, ...options });
  onTestFinished(() => workspace.dispose());
  return workspace;
}

/** One line for each finding, such as `quiet exact a.md:1-2 b.md:4`, with its places sorted and lines counted from 1. */
export function describeFindings({ findings }, root) {
  const placeOf = ({ file, range: { start, end } }) => {
    const name = file.startsWith(root) ? relative(root, file).replaceAll(sep, "/") : file;
    return `${name}:${start.line + 1}${end.line > start.line ? `-${end.line + 1}` : ""}`;
  };
  return findings.map(({ quiet, kind, occurrences }) =>
    [...(quiet ? ["quiet"] : []), kind, ...occurrences.map(placeOf).sort()].join(" "),
  );
}

export async function findingsOf(workspace) {
  return describeFindings(await workspace.analyse(), workspace.root);
}

export async function check(fixture) {
  return findingsOf(await open(folderWith(fixture)));
}

/** Distinct sentences, the same on every call, with many near neighbours and some rewordings among them. */
export function manySentences(count) {
  const actors = ["scheduler", "proxy", "compiler", "gateway", "agent", "browser", "router", "driver", "daemon"];
  const verbs = ["compresses", "validates", "deletes", "encrypts", "copies", "indexes", "signs"];
  const things = ["log file", "request", "image", "certificate", "message", "table", "archive", "report"];
  const times = ["at midnight", "on startup", "after a crash", "during an upgrade", "when the disk is full"];
  return Array.from({ length: count }, (_, index) => {
    const pick = (words) => words[(index >> 1) % words.length];
    const action = `${pick(actors)} ${pick(verbs)} every ${pick(things)}`;
    const time = pick(times);
    return index % 2 === 0 ? `The ${action} ${time}.` : `${time[0].toUpperCase()}${time.slice(1)}, the ${action}.`;
  });
}
