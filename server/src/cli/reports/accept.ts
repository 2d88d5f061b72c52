// The command lines that a report offers, ready to paste.
import { printable } from "../output";
import { shortId } from "./phrases";
import type { Report } from "./types";

/** With more, a baseline is the better way. */
const MOST_IDS = 10;

function quoted(word: string): string {
  if (/^[\w./:@=+,~^\\-]+$/.test(word) && (process.platform === "win32" || !word.includes("\\"))) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command on some findings, with the arguments under which it finds them again. */
export function commandFor(start: string, { scope }: Report): string {
  return printable([`sayonce ${start}`, ...scope.map(quoted)].join(" "));
}

/** The command that accepts what has failed the check, or the first few of those, and a line that says so. */
export function acceptanceOf(report: Report): { purpose: string; command: string } | undefined {
  const ids = [...new Set(report.failing.filter(({ quiet, generated }) => !quiet && !generated).map(shortId))];
  if (ids.length === 0) return undefined;
  if (ids.length > MOST_IDS) return { purpose: "To accept one that is meant", command: commandFor("keep ID", report) };
  const purpose = ids.length === 1 ? "If it is meant, accept it" : "If they are meant, accept them";
  return { purpose, command: commandFor(`keep ${ids.join(" ")}`, report) };
}

export function acceptanceLines(report: Report): string[] {
  const acceptance = acceptanceOf(report);
  return acceptance ? [`${acceptance.purpose}: ${acceptance.command}`] : [];
}
