// Writes hovers. Whatever comes from a document passes through `escape`, and so stays text.
import { UNSPACED } from "../prose";
import type { Markup } from "./abilities";
import { SHADE_COLORS, type ShadedSentence, type ShadedWord } from "./protocol";

/** For clients that show HTML but lack the extension's theme colours. */
const PLAIN_SHADES = ["#e0a00026", "#e0a00055", "#e0a00090"];
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
/** What can start markup or a bare link in the middle of a line of Markdown. */
const MARKDOWN_SYNTAX = /[\\`*_[\]<>&~|@$]|:(?=\/\/)|(?<=www)\./gi;
/** Control characters can drive an editor's terminal, and direction marks can make a line read as another. */
const INVISIBLE_COMMANDS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function escape(text: string, markup: Markup): string {
  const line = text.replace(/\s+/g, " ").replace(INVISIBLE_COMMANDS, "\ufffd");
  if (markup === "plain") return line;
  if (markup === "markdown") return line.replace(MARKDOWN_SYNTAX, "\\$&");
  return line.replace(ASCII_PUNCTUATION, (character) => `&#${character.charCodeAt(0)};`);
}

export function bold(text: string, markup: Markup): string {
  return markup === "plain" ? text : `**${text}**`;
}

export function link(text: string, uri: string, markup: Markup): string {
  if (markup === "plain") return escape(text, markup);
  const target = uri.replace(/[\s()<>\\]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return `[${escape(text, markup)}](${target})`;
}

function codeIn(word: string): string | undefined {
  return /^`([^`]+)`$/.exec(word)?.[1];
}

function htmlWord(text: string, { shade, differs }: ShadedWord, markup: Markup): string {
  const code = codeIn(text);
  let html = code === undefined ? escape(text, markup) : `<code>${escape(code, markup)}</code>`;
  if (differs) html = `<ins>${html}</ins>`;
  if (shade === 0) return html;
  const themed = `var(--vscode-${SHADE_COLORS[shade - 1]!.replace(".", "-")})`;
  // VS Code drops the whole style unless it has exactly this form.
  const style = `background-color:${markup === "themed" ? themed : PLAIN_SHADES[shade - 1]};border-radius:3px;`;
  return `<span style="${style}">${html}</span>`;
}

function markdownWord(text: string, { shade, differs }: ShadedWord, standsAlone: boolean): string {
  const isCode = codeIn(text) !== undefined;
  // Emphasis marks that touch each other, or that hold only punctuation, would show as asterisks.
  const canEmphasise = standsAlone && (isCode || /^[\p{L}\p{N}](.*[\p{L}\p{N}])?$/u.test(text));
  const marks = canEmphasise ? "*".repeat((shade >= 2 ? 2 : 0) + (differs ? 1 : 0)) : "";
  return marks + escape(text, isCode && standsAlone ? "plain" : "markdown") + marks;
}

/** With HTML, attention is a shade and a differing word is underlined. Without, they are bold and italic. */
export function sentence({ text, words }: ShadedSentence, markup: Markup): string {
  if (markup === "plain") return escape(text, markup);
  let written = "";
  let end = 0;
  for (const word of words) {
    const source = text.slice(word.start, word.end);
    written += escape(text.slice(end, word.start), markup);
    // Where a script has no spaces, a word that follows an unmarked one can be marked.
    const before = text[word.start - 1] ?? "";
    const standsAlone = UNSPACED.test(before) ? !written.endsWith("*") : !/[\p{L}\p{N}`]/u.test(before);
    written += markup === "markdown" ? markdownWord(source, word, standsAlone) : htmlWord(source, word, markup);
    end = word.end;
  }
  return written + escape(text.slice(end), markup);
}
