import { join } from "node:path";
import type { Sentence } from "../../prose";
import type { Partials, Sites } from "../../site";
import { termsOf } from "../../text";

const WORDS_IN_NAME = 4;

export function fileNamed(name: string, { folder, extension }: Partials): string {
  return join(folder, name + extension);
}

/** The passage's first words of substance, and a number if a file has that name already. */
export function freeName(sentences: readonly Sentence[], partials: Partials, sites: Sites): string {
  const words =
    sentences[0]!.text
      .normalize("NFKD")
      .replace(/\p{M}|'\w+/gu, "")
      .toLowerCase()
      .match(/[a-z\d]{2,16}/g) ?? [];
  const stem =
    words
      .filter((word) => termsOf(word).size > 0)
      .slice(0, WORDS_IN_NAME)
      .join("-") || "shared";
  let name = stem;
  for (let number = 2; sites.exists(fileNamed(name, partials)); number++) name = `${stem}-${number}`;
  return name;
}
