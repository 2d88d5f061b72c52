// The comparison as HTML. Whatever comes from a document passes through `escapeHtml`.
import {
  type ComparisonResult,
  type ComparisonRow,
  counted,
  type Headline,
  headlineOf,
  headlineOfPair,
  percent,
  type ShadedSentence,
  type ShadedWord,
  soleRowOf,
} from "../../../server/src/lsp/protocol";
import { escapeHtml } from "../text";
import { type Assets, webviewPage } from "../webviewPage";
import type { Side } from "./side";

export interface Shown {
  readonly a: Side;
  readonly b: Side;
  readonly result: ComparisonResult;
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
    if (!partner) return [];
    const [ours, theirs] = [textOf(a, word), textOf(b, partner)];
    const link = `<span class="link" role="img" aria-label="aligned with"></span>`;
    return `<li${ours.toLowerCase() === theirs.toLowerCase() ? "" : ' class="differs"'}><span>${ours}</span>${link}<span>${theirs}</span></li>`;
  });
  if (pairs.length === 0) return "";
  return `<details${isOpen ? " open" : ""}><summary>Word alignment</summary><ol class="alignment">${pairs.join("")}</ol></details>`;
}

function buttonsHtml(row: number, labelled: string | undefined): string {
  const button = (label: string, text: string): string => {
    const isPressed = labelled !== undefined && (labelled === "same") === (label === "same");
    return `<button data-row="${row}" data-label="${label}" aria-pressed="${isPressed}">${text}</button>`;
  };
  const buttons = button("same", "Is a duplicate") + button("not-same", "Not a duplicate");
  const status = `<span role="status">${labelled ? "Saved in .sayonce/labels.pairs" : ""}</span>`;
  return `<div class="labels" role="group" aria-label="Label this pair">${buttons}${status}</div>`;
}

function titleHtml({ figure, title }: Headline): string {
  return `${figure ? `<span class="score">${figure}</span> ` : ""}${escapeHtml(title)}`;
}

function rowHtml({ a, b, verdict }: ComparisonRow, index: number, { rows, canLabel }: ComparisonResult): string {
  const texts = `<div class="sides">${sentenceHtml(a)}${sentenceHtml(b)}</div>`;
  if (!a || !b || !verdict) return `<section class="row lone">${texts}</section>`;
  const isOnlyPair = rows.length === 1 || soleRowOf(rows) !== undefined;
  const heading = isOnlyPair ? "" : `<h2>${titleHtml(headlineOfPair(verdict))}</h2>`;
  const isCopy = verdict.basis === "copy";
  const buttons = canLabel && (!isCopy || verdict.labelled) ? buttonsHtml(index, verdict.labelled) : "";
  return `<section class="row">${heading}${texts}${isCopy ? "" : alignmentHtml(a, b, isOnlyPair)}${buttons}</section>`;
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
  const rows = [...result.rows.entries()];
  // One sentence against a longer text: the answer comes first.
  const sole = soleRowOf(result.rows);
  if (sole) rows.unshift(...rows.splice(sole.row, 1));
  rows.forEach(([index, row]) => {
    if (row.verdict) flush();
    (row.verdict ? parts : lone).push(rowHtml(row, index, result));
  });
  flush();
  return parts.join("\n");
}

/** For the longer of the two, the place of the sentence that answers to the other. */
export function placeOn(side: "a" | "b", { result: { rows }, ...sides }: Shown): Side {
  const [sole, whole] = [soleRowOf(rows), sides[side]];
  const range = sole?.side === side && rows[sole.row]![side]!.range;
  return range ? { ...whole, passage: { ...whole.passage, range } } : whole;
}

function nameHtml({ name, passage }: Side, side: "a" | "b"): string {
  const text = escapeHtml(name);
  return `<div>${passage.range ? `<button class="place" data-side="${side}">${text}</button>` : text}</div>`;
}

export function comparisonHtml(shown: Shown): string {
  const { a, b, result } = shown;
  const headline = headlineOf(result.rows, {
    nameOf: (side) => shown[side].name,
    placeOf(side, row) {
      const { range, index } = result.rows[row]![side]!;
      return range ? `at line ${range.start.line + 1}` : `in sentence ${index + 1}`;
    },
  });
  const note =
    headline.note ?? (headline.figure && headline.figure !== percent(1) ? "The figure is how likely that is." : "");
  return `<h1>${titleHtml(headline)}</h1>
<p class="note">${escapeHtml(note)}</p>
<div class="sides names">${nameHtml(a, "a")}${nameHtml(b, "b")}</div>
${rowsHtml(result)}`;
}

export function comparisonPage(shown: Shown, assets: Assets): string {
  const body = `<main>
${comparisonHtml(shown)}
</main>
<footer class="note">Attention: <span class="word shade-1">low</span> <span class="word shade-2">medium</span>
<span class="word shade-3">high</span> · <mark class="word">differs</mark> · model ${escapeHtml(shown.result.model)}</footer>`;
  return webviewPage("Sayonce: Compare", assets, body);
}
