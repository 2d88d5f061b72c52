import { CONFIGURATION_FILE } from "../configuration/defaults";
import type { Coverage } from "./coverage";

const MAX_NAMED = 5;

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

function listOf(items: readonly string[]): string {
  return items.length > MAX_NAMED + 1
    ? `${items.slice(0, MAX_NAMED).join(", ")} and ${items.length - MAX_NAMED} more`
    : items.join(", ");
}

/** "44 .tex files, 1 .org file", or "". */
export function notReadPhrase({ notRead }: Coverage): string {
  return notRead.map(({ kind, files }) => counted(files, `${kind} file`)).join(", ");
}

function keptApartPhrase({ keptApart }: Coverage): string {
  const phraseOf = (noun: string, isTranslation: boolean): string[] => {
    const names = new Set(
      keptApart.filter(({ kind }) => (kind === "translation") === isTranslation).map(({ name }) => name),
    );
    return names.size > 0 ? [`${counted(names.size, noun)} (${listOf([...names])})`] : [];
  };
  return [...phraseOf("other version", false), ...phraseOf("translation", true)].join(" and ");
}

/** A sentence for each thing that was left out, as every report and the editor's log give it. */
export function notesOnCoverage(coverage: Coverage): string[] {
  const [notRead, keptApart] = [notReadPhrase(coverage), keptApartPhrase(coverage)];
  return [
    notRead && `Not read: ${notRead}.`,
    ...coverage.unmatchedGlobs.map(
      ({ key, glob }) => `${JSON.stringify(glob)} in "${key}" of ${CONFIGURATION_FILE} matches nothing.`,
    ),
    keptApart && `Kept apart: ${keptApart}. To choose yourself, set "separate" in ${CONFIGURATION_FILE}.`,
  ].filter(Boolean);
}
