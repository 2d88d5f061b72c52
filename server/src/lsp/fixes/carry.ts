// Makes an edit again in the verbatim twins that have missed it.
import type { Occurrence } from "../../rules/finding";
import type { Document } from "../../engine/types";
import { changeBetween } from "../changes";
import { counted } from "../protocol";
import type { Edit, FileEdit, FixMaker } from "./fix";
import { continuationOf, leadOf, lineEndOf } from "./lines";
import { isSelfContained } from "./structure";
import { transplant } from "./wording";

/** Words that read the same in every format, in prose and in inline code. */
const PLAIN = /^[\p{L}\p{M}\p{N} ,.;'%-]+$/u;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;

/** Changes only the words that the edit changed, so that the twin keeps its own links and wrapping. */
function sameWordsIn(twin: Occurrence, { previousText: before = "", text: after }: Occurrence): Edit | undefined {
  let { start, oldEnd, newEnd } = changeBetween(before, after);
  const isInWord = (text: string, at: number): boolean => WORD_CHARACTER.test(text[at] ?? "");
  while (isInWord(before, start - 1)) start--;
  while (isInWord(before, oldEnd)) [oldEnd, newEnd] = [oldEnd + 1, newEnd + 1];
  const [old, newText] = [before.slice(start, oldEnd), after.slice(start, newEnd)];
  if (!PLAIN.test(old) || !PLAIN.test(newText)) return undefined;
  // The words must be those of the prose, not of a link's target, and leave no doubt about their place.
  const isOnceIn = (text: string): boolean => text.split(old).length === 2;
  if (![before, twin.text, twin.spot!.wording].every(isOnceIn)) return undefined;
  const at = twin.start + twin.text.indexOf(old);
  return { start: at, end: at + old.length, newText };
}

function replacement(edited: Occurrence, from: Document, twin: Occurrence, to: Document): Edit | undefined {
  const words = sameWordsIn(twin, edited);
  if (words) return words;
  const blocks = [edited, twin].map(({ sentences }) => new Set(sentences.map(({ block }) => block.start)));
  if (blocks.some(({ size }) => size > 1) || !isSelfContained(twin.text, to.format)) return undefined;
  const newText = edited.sentences.map((sentence) => transplant(sentence, from, twin.sentences[0]!, to)).join(" ");
  return { start: twin.start, end: twin.end, newText };
}

/** Added sentences follow the twin's own, in the same block or in new ones of the same kind. */
function addition(edited: Occurrence, from: Document, twin: Occurrence, to: Document): Edit | undefined {
  const anchor = twin.sentences.find(({ end }) => end === twin.spot!.start);
  let previous = from.sentences[from.sentences.indexOf(edited.sentences[0]!) - 1];
  if (!anchor || !previous) return undefined;
  const eol = lineEndOf(to.source);
  const depthOf = ({ block }: typeof anchor): string => leadOf(from.source, block.start).replace(/\d+/, "1");
  let [lead, newText] = [leadOf(to.source, anchor.block.start), ""];
  for (const sentence of edited.sentences) {
    if (sentence.block.start === previous.block.start) newText += " ";
    else if (anchor.end !== anchor.block.end || depthOf(sentence) !== depthOf(previous)) return undefined;
    else if (sentence.container !== anchor.container) return undefined;
    else if (lead === continuationOf(lead)) newText += eol + lead.trimEnd() + eol + lead;
    else newText += eol + (lead = lead.replace(/\d+/, (number) => String(Number(number) + 1)));
    newText += transplant(sentence, from, anchor, to);
    previous = sentence;
  }
  return { start: anchor.end, end: anchor.end, newText };
}

export const carryFixes: FixMaker = (_context, { snapshot: { documents } }, { finding, here }) => {
  if (finding.kind !== "stale") return [];
  const edited = here.role === "edited" ? here : finding.occurrences[0]!;
  const editsFor = (twin: Occurrence): FileEdit[] => {
    const [from, to] = [documents.get(edited.file)!, documents.get(twin.file)!];
    // The cells of a reStructuredText table are drawn to a width, which other text would break.
    if (!twin.verbatim || (to.format === "restructuredtext" && twin.sentences[0]!.container === "cell")) return [];
    const edit = (edited.previousText ? replacement : addition)(edited, from, twin, to);
    return edit ? [{ ...edit, file: twin.file }] : [];
  };
  const [own, all] = [editsFor(here), finding.occurrences.flatMap(editsFor)];
  const verb = finding.quietReason === "typo" ? "Correct the typo" : "Make the same change";
  return [
    ...(own.length > 0 ? [{ title: `${verb} here`, edits: own }] : []),
    ...(all.length > own.length
      ? [{ title: `${verb} in ${counted(all.length, "verbatim twin")}`, acrossFiles: all }]
      : []),
  ];
};
