import { type Disposable, languages, type TextDocument, workspace } from "vscode";
import { EXTENSIONS, LANGUAGES } from "./formats.generated";

/** MDX and AsciiDoc have no built-in language, and some `.md` files get another one, so files go by name. */
function filesEndingIn(...extensions: string[]): { scheme: string; pattern: string } {
  const inAnyCase = extensions.join(",").replace(/\w/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return { scheme: "file", pattern: `**/*.{${inAnyCase}}` };
}

const DOCS_FILES = filesEndingIn(...EXTENSIONS);
const TEXT_FILES = filesEndingIn("txt");
const UNTITLED = LANGUAGES.map((language) => ({ scheme: "untitled", language }));

/** Other schemes are left out, or the old side of a diff would duplicate its own file. */
export const DOCS = [DOCS_FILES, TEXT_FILES, ...UNTITLED];

export function isDocs(document: TextDocument): boolean {
  return languages.match(DOCS, document) > 0;
}

/** Most `.txt` files are not docs, so one starts the server only in a workspace that has been set up for Sayonce. */
async function isWorthStartingFor(document: TextDocument): Promise<boolean> {
  if (languages.match(TEXT_FILES, document) === 0) return isDocs(document);
  return (await workspace.findFiles("**/.sayonce.json", "**/node_modules/**", 1)).length > 0;
}

export function onFirstDocsFile(start: () => void): Disposable {
  const consider = async (document: TextDocument): Promise<void> => {
    if (!(await isWorthStartingFor(document))) return;
    listener.dispose();
    start();
  };
  const listener = workspace.onDidOpenTextDocument(consider);
  for (const document of workspace.textDocuments) void consider(document);
  return listener;
}
