import { identityOf } from "../../prose";
import { globTest, prefixesOf } from "./globs";
import type { Configuration } from "./types";

/** Does the work of preparing a list once, however many files or sentences are tested against it. */
function oncePerList<Prepared>(prepare: (list: readonly string[]) => Prepared): (list: readonly string[]) => Prepared {
  const prepared = new WeakMap<readonly string[], Prepared>();
  return (list) => {
    if (!prepared.has(list)) prepared.set(list, prepare(list));
    return prepared.get(list)!;
  };
}

const zoneTest = oncePerList(globTest);

/** The outermost folder that matches `separate` and holds the file. */
export function zoneOf(configuration: Configuration, rootRelativePath: string): string | undefined {
  if (!configuration.separate?.length) return undefined;
  const folders = prefixesOf(rootRelativePath.replaceAll("\\", "/")).slice(0, -1);
  return folders.find(zoneTest(configuration.separate));
}

const fold = (text: string): string => identityOf(text.replaceAll("`", ""));
const SPACED_LETTER = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\d]";

const phrasePatterns = oncePerList((phrases) =>
  phrases
    .map(fold)
    .filter(Boolean)
    .map((phrase) => {
      const edge = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
      return new RegExp(edge + phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + edge, "u");
    }),
);

/** Whether a sentence holds one of `ignorePhrases` as whole words, whatever its letter case, quotes and backticks. */
export function ignoresPhrase(configuration: Configuration, text: string): boolean {
  if (configuration.ignorePhrases.length === 0) return false;
  const folded = fold(text);
  return phrasePatterns(configuration.ignorePhrases).some((pattern) => pattern.test(folded));
}
