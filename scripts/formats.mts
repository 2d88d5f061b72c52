// Writes the formats' extensions and languages into the files that cannot import them.
import { readFileSync, writeFileSync } from "node:fs";
import { FORMAT_NAMES, FORMATS } from "../server/src/prose/formats";

const all = Object.values(FORMATS);
const extensions = all.flatMap((format) => format.extensions);
/** A notebook has an editor of its own. */
const textExtensions = all.flatMap((format) => (format.wrapper ? [] : format.extensions));
/** VS Code has one id for each. The others are other editors'. */
const languages = all.flatMap((format) => format.languages).filter((id) => id !== "rst" && id !== "text");
const markupLanguages = languages.filter((id) => id !== "plaintext");

function rewrite(file: string, ...replacements: (readonly [RegExp, string])[]): void {
  const old = readFileSync(file, "utf8");
  const missing = replacements.find(([pattern]) => old.search(pattern) < 0);
  if (missing) throw new Error(`${file} has no place for the list that ${missing[0].source} stands for.`);
  const text = replacements.reduce((each, [pattern, list]) => each.replace(pattern, list), old);
  if (text !== old) writeFileSync(file, text);
}

export function writeFormatLists(): void {
  rewrite(
    "package.json",
    [/(?<=resourceExtname =~ \/\^\\\\\.\()md\|[\w|]+/g, textExtensions.join("|")],
    [/(?<=editorLangId =~ \/\^\()markdown\|[\w|]+/g, markupLanguages.join("|")],
    [/"onLanguage:markdown",(\s+)(?:"onLanguage:\w+",\s+)*/, languages.map((id) => `"onLanguage:${id}",$1`).join("")],
  );
  rewrite(".pre-commit-hooks.yaml", [/(?<=\\\.\()md\|[\w|]+/, extensions.join("|")]);
  rewrite("schemas/sayonce.schema.json", [
    /(?<="format": \{\s+"enum": \[)[^\]]+/,
    FORMAT_NAMES.map((name) => `"${name}"`).join(", "),
  ]);
  const lists = { EXTENSIONS: textExtensions.filter((name) => name !== "txt"), LANGUAGES: markupLanguages };
  writeFileSync(
    "client/src/formats.generated.ts",
    Object.entries(lists)
      .map(([name, list]) => `export const ${name}: string[] = ${JSON.stringify(list)};\n`)
      .join(""),
  );
}
