// Whether a twin's words can stand for ours. `check.ts` guards the markup, and this the sense.
import type { Sentence } from "../prose";
import { english, namesMissingFrom, tokensOf } from "../text";
import { wordingOf } from "./spans";
import type { Reason } from "./types";

interface Passage {
  readonly sentences: readonly Sentence[];
}

const GOES_ON = /^(?:\.\.\.|…|\p{Ll})/u;

const textOf = ({ sentences }: Passage): string => sentences.map(({ text }) => text).join(" ");

/** Why a fact might go with our words. `isPartial` is as in their finding. */
export function whyNotDropped(ours: Passage, theirs: Passage, isPartial = false): Reason | undefined {
  if (wordingOf(ours) === wordingOf(theirs)) return undefined;
  // Even the shorter may be the one that says more, as "Backups are removed" does beside "Failed backups are removed".
  if (isPartial) return "saysMore";
  const missing = namesMissingFrom(textOf(theirs), textOf(ours));
  return tokensOf(textOf(ours)).some(({ type, text }) => type === "code" && missing.includes(text))
    ? "code"
    : undefined;
}

/** The quotes and brackets that a text leaves open, or closes without opening. */
function openingsIn(text: string): string {
  const count = (marks: RegExp): number => text.replace(/`[^`]*`/g, "").match(marks)?.length ?? 0;
  return `${count(/["“”]/g) % 2} ${count(/\(/g) - count(/\)/g)}`;
}

/** Whether the twin's words depend on their neighbours in a way that ours do not. */
export function needsNeighbours(ours: Passage, theirs: Passage): boolean {
  // A later pronoun, as in "After you edit it", is as often about the sentence's own subject.
  const opening = theirs.sentences[0]!.text.split(" ", 2).join(" ");
  const leans = (sign: RegExp): boolean => sign.test(opening) && !sign.test(ours.sentences[0]!.text);
  return leans(GOES_ON) || leans(english.pointsBack) || openingsIn(textOf(ours)) !== openingsIn(textOf(theirs));
}
