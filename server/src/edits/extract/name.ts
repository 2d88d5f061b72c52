import { join } from "node:path";
import type { Sentence } from "../../prose";
import type { Partials, Sites } from "../../site";
import { termsOf } from "../../text";

const WORDS_IN_NAME = 4;
/** A label or a lead-in, such as "Details" or "For example:", says nothing of what follows. */
const MOST_WORDS_IN_LABEL = 2;

export function fileNamed(name: string, { folder, extension }: Partials): string {
  return join(folder, name + extension);
}

function wordsOfSubstanceIn({ text }: Sentence): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}|'\w+/gu, "");
  return (plain.toLowerCase().match(/[a-z\d]{2,16}/g) ?? []).filter((word) => termsOf(word).size > 0);
}

/** The first words of substance of the passage's first statement, and a number if a file has that name already. */
export function freeName(sentences: readonly Sentence[], partials: Partials, sites: Sites): string {
  const words = sentences.map(wordsOfSubstanceIn);
  const statement = words.find(({ length }) => length > MOST_WORDS_IN_LABEL) ?? words.flat();
  const stem = statement.slice(0, WORDS_IN_NAME).join("-") || "shared";
  let name = stem;
  for (let number = 2; sites.exists(fileNamed(name, partials)); number++) name = `${stem}-${number}`;
  return name;
}
