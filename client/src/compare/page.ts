// The comparison as HTML. Whatever comes from a document passes through `escapeHtml`.
import { randomBytes } from "node:crypto";
import {
  type ComparisonResult,
  type ComparisonRow,
  counted,
  LABEL_NAMES,
  percent,
  type ShadedSentence,
  type ShadedWord,
} from "../../../server/src/lsp/protocol";
import { escapeHtml } from "../text";
import type { Side } from "./side";

export interface Assets {
  /** The origin from which the style sheet may load. */
  readonly source: string;
  readonly style: string;
  readonly script: string;
}

/** A longer run of sentences that only one side has is folded away. */
const MAX_LONE_ROWS = 3;

function textOf({ text }: ShadedSentence, { start, end }: Pick<ShadedWord, "start" | "end">): string {
  return escapeHtml(text.slice(start, end)).replace(/`([^`]+)`/g, "<code>$1</code>");
}

export function sentenceHtml(sentence: ShadedSentence | undefined): string {
  if (!sentence) return `<p class="missing">No counterpart</p>`;
  let html = "";
  let end = 0;
  sentence.words.forEach((word, index) => {
    const tag = word.differs ? "mark" : "span";
    const data = `data-index="${index}" data-partner="${word.alignedWith}" title="Attention ${percent(word.attention)}"`;
    html += textOf(sentence, { start: end, end: word.start });
    html += `<${tag} class="word shade-${word.shade}" ${data}>${textOf(sentence, word)}</${tag}>`;
    end = word.end;
  });
  return `<p class="sentence">${html}${textOf(sentence, { start: end, end: sentence.text.length })}</p>`;
}

function alignmentHtml(a: ShadedSentence, b: ShadedSentence, isOpen: boolean): string {
  const pairs = a.words.flatMap((word) => {
    const partner = b.words[word.alignedWith];
    if (!partner || !/[\p{L}\p{N}]/u.test(a.text.slice(word.start, word.end))) return [];
    const link = `<span class="link" role="img" aria-label="aligned with"></span>`;
    return `<li${word.differs ? ' class="differs"' : ""}><span>${textOf(a, word)}</span>${link}<span>${textOf(b, partner)}</span></li>`;
  });
  return `<details${isOpen ? " open" : ""}><summary>Word alignment</summary><ol class="alignment">${pairs.join("")}</ol></details>`;
}

function buttonsHtml(row: number): string {
  const button = (label: string, text: string): string =>
    `<button data-row="${row}" data-label="${label}" aria-pressed="false">${text}</button>`;
  const buttons = button("same", "Is a duplicate") + button("not-same", "Not a duplicate");
  return `<div class="labels" role="group" aria-label="Label this pair">${buttons}<span role="status"></span></div>`;
}

function rowHtml({ a, b, verdict }: ComparisonRow, index: number, { rows, canLabel }: ComparisonResult): string {
  const texts = `<div class="sides">${sentenceHtml(a)}${sentenceHtml(b)}</div>`;
  if (!a || !b || !verdict) return `<section class="row lone">${texts}</section>`;
  const heading = rows.length > 1 ? `<h2>${percent(verdict.score)} · ${LABEL_NAMES[verdict.label]}</h2>` : "";
  const isOnlyPair = rows.filter((row) => row.verdict).length === 1;
  const buttons = canLabel && a.text !== b.text ? buttonsHtml(index) : "";
  return `<section class="row">${heading}${texts}${alignmentHtml(a, b, isOnlyPair)}${buttons}</section>`;
}

function rowsHtml(result: ComparisonResult): string {
  const parts: string[] = [];
  let lone: string[] = [];
  const flush = (): void => {
    const summary = `<summary>${counted(lone.length, "sentence")} with no counterpart</summary>`;
    parts.push(
      lone.length > MAX_LONE_ROWS ? `<details class="row">${summary}${lone.join("")}</details>` : lone.join(""),
    );
    lone = [];
  };
  result.rows.forEach((row, index) => {
    if (row.verdict) flush();
    (row.verdict ? parts : lone).push(rowHtml(row, index, result));
  });
  flush();
  return parts.join("\n");
}

function nameHtml({ name, passage }: Side, side: "a" | "b"): string {
  const text = escapeHtml(name);
  return `<div>${passage.range ? `<button class="place" data-side="${side}">${text}</button>` : text}</div>`;
}

export function comparisonPage(a: Side, b: Side, result: ComparisonResult, assets: Assets): string {
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; style-src ${assets.source}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  const pairs = result.rows.filter(({ verdict }) => verdict).length;
  const meaning =
    result.rows.length > 1 ? `${counted(pairs, "pair")} aligned, ${result.rows.length - pairs} left over. ` : "";
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sayonce: Compare</title>
<link rel="stylesheet" href="${escapeHtml(assets.style)}">
</head>
<body>
<main>
<h1><span class="score">${percent(result.score)}</span> ${LABEL_NAMES[result.label]}</h1>
<p class="note">${meaning}The score is how likely it is that both say the same.</p>
<div class="sides names">${nameHtml(a, "a")}${nameHtml(b, "b")}</div>
${rowsHtml(result)}
</main>
<footer class="note">Attention: <span class="word shade-1">low</span> <span class="word shade-2">medium</span>
<span class="word shade-3">high</span> · <mark class="word">only on this side</mark> · model ${escapeHtml(result.model)}</footer>
<script nonce="${nonce}" src="${escapeHtml(assets.script)}"></script>
</body>
</html>`;
}
