import { type Disposable, languages, type TextDocument, workspace } from "vscode";
import type { DocumentSelector } from "vscode-languageclient/node";
import { NOTEBOOK_TYPE } from "../../server/src/lsp/protocol";
import { EXTENSIONS, LANGUAGES } from "./formats.generated";

/** MDX and AsciiDoc have no built-in language, and some `.md` files get another one, so files go by name. */
function filesEndingIn(...extensions: string[]): { scheme: string; pattern: string } {
  const inAnyCase = extensions.join(",").replace(/\w/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return { scheme: "file", pattern: `**/*.{${inAnyCase}}` };
}

const DOCS_FILES = filesEndingIn(...EXTENSIONS);
const UNTITLED = LANGUAGES.map((language) => ({ scheme: "untitled", language }));
const CELLS = ["file", "untitled"].map((scheme) => ({ notebookType: NOTEBOOK_TYPE, scheme, language: "markdown" }));
/** Text files, and whatever else `include` may name. */
const OTHER_FILES = [
  filesEndingIn("txt"),
  ...["plaintext", ...LANGUAGES].map((language) => ({ scheme: "file", language })),
];

/** Other schemes are left out, or the old side of a diff would duplicate its own file. */
export const DOCS = [DOCS_FILES, ...UNTITLED, ...CELLS, ...OTHER_FILES];

/** The same, as the protocol writes it. */
export const SYNCED: DocumentSelector = DOCS.map((filter) =>
  "notebookType" in filter
    ? { notebook: { notebookType: NOTEBOOK_TYPE, scheme: filter.scheme }, language: "markdown" }
    : filter,
);

export function isDocs(document: TextDocument): boolean {
  return languages.match(DOCS, document) > 0;
}

/** Most text files are not docs, so one starts the server only in a workspace that has been set up for Sayonce. */
async function isWorthStartingFor(document: TextDocument): Promise<boolean> {
  if (languages.match([DOCS_FILES, ...UNTITLED, ...CELLS], document) > 0) return true;
  return isDocs(document) && (await workspace.findFiles("**/.sayonce.json", "**/node_modules/**", 1)).length > 0;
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
