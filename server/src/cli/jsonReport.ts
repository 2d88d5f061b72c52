import type { Finding } from "../detect/types";
import type { Analysis } from "../engine/types";
import { shownPath } from "./output";

export function findingJson({ id, kind, score, quiet, occurrences }: Finding): object {
  return {
    id,
    kind,
    score,
    quiet,
    occurrences: occurrences.map(({ file, role, text, range }) => ({ file: shownPath(file), role, text, range })),
  };
}

export function skippedJson(skipped: Analysis["skipped"]): object[] {
  return skipped.map(({ file, reason }) => ({ file: shownPath(file), reason }));
}
