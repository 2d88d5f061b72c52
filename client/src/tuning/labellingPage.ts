// The labelling panel as HTML. The model's score is not shown, since it would sway the label.
import {
  counted,
  type Label,
  type LabelQueue,
  type PairToLabel,
  type ShadedSentence,
} from "../../../server/src/lsp/protocol";
import { sentenceHtml } from "../compare/page";
import { escapeHtml, shorten } from "../text";
import { type Assets, webviewPage } from "../webviewPage";

export type Answer = Label | "not-same" | "skip" | "undo";

const QUOTED_LENGTH = 36;

const KEYS: readonly (readonly (readonly [key: string, answer: Answer, title: string])[])[] = [
  [
    ["Y", "same", "Yes, the same statement"],
    ["N", "not-same", "No"],
    ["S", "skip", "Skip"],
    ["U", "undo", "Undo"],
  ],
  [
    ["O", "overlap", "One says more"],
    ["C", "conflict", "A fact disagrees"],
    ["P", "parallel", "Same pattern, other subject"],
    ["D", "different", "Different statements"],
  ],
];

export const ANSWERS = new Set<unknown>(KEYS.flat().map(([, answer]) => answer));

function unshaded(sentence: ShadedSentence): ShadedSentence {
  return { ...sentence, words: sentence.words.map((word) => ({ ...word, shade: 0 })) };
}

function lastAnswerHtml(last: { pair: PairToLabel; answer: Answer } | undefined): string {
  if (!last) return `<p class="note last"></p>`;
  const [, , title] = KEYS.flat().find(([, answer]) => answer === last.answer)!;
  const [a, b] = [last.pair.a, last.pair.b].map(({ text }) => `“${escapeHtml(shorten(text, QUOTED_LENGTH))}”`);
  return `<p class="note last">Last answer: <strong>${title}</strong>, for ${a} and ${b}</p>`;
}

/** What fine-tuning still needs, or the offer of it. */
function offerHtml({ all, same, others }: LabelQueue["lacking"], labels: readonly Answer[]): string {
  const yes = Math.max(0, same - labels.filter((label) => label === "same").length);
  const no = Math.max(0, others - labels.filter((label) => label !== "same" && label !== "overlap").length);
  if (all - labels.length > yes + no) return `Fine-tuning needs ${all - labels.length} more.`;
  const needs = [yes > 0 && `${yes} more “Yes”`, no > 0 && `${no} more “No”`].filter(Boolean);
  if (needs.length > 0) return `Fine-tuning needs ${needs.join(" and ")}.`;
  return `That is enough to teach the model. <button data-train>Fine-tune now</button>`;
}

/** `answered` has an answer for each of the queue's first pairs. */
export function pairHtml({ pairs, labelled, lacking }: LabelQueue, answered: readonly Answer[]): string {
  const [pair, answer, labels] = [pairs[answered.length], answered.at(-1), answered.filter((one) => one !== "skip")];
  const last = answer && { pair: pairs[answered.length - 1]!, answer };
  const count = `<p class="note">${counted(labelled + labels.length, "pair")} labelled in this workspace. ${offerHtml(lacking, labels)}</p>`;
  if (!pair) return `<h1>No more pairs to label</h1>${count}${lastAnswerHtml(last)}`;
  const names = pair.places.map(
    ({ path, range }, side) =>
      `<div><button class="place" data-side="${side}">${escapeHtml(path)}:${range.start.line + 1}</button></div>`,
  );
  const texts = sentenceHtml(unshaded(pair.a)) + sentenceHtml(unshaded(pair.b));
  return `<h1>Do these say the same thing?</h1>${count}<div class="sides names">${names.join("")}</div><section class="row pair"><div class="sides">${texts}</div></section>${lastAnswerHtml(last)}`;
}

export function labellingPage(assets: Assets): string {
  const [plain, detailed] = KEYS.map((row) =>
    row
      .map(
        ([key, answer, title]) =>
          `<button data-answer="${answer}" aria-keyshortcuts="${key}"><kbd>${key}</kbd> ${title}</button>`,
      )
      .join(""),
  );
  const body = `<main aria-live="polite"></main>
<div class="labels" role="group" aria-label="Answer">${plain}</div>
<div class="labels" role="group" aria-label="Or say why not"><span class="note">Or say why not:</span>${detailed}</div>`;
  return webviewPage("Sayonce: Label Pairs", assets, body);
}
