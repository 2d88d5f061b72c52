import type { Document } from "../../server/src/engine/types";
import type { Span } from "../../server/src/prose/types";
import { Random } from "../../server/src/train/random";

export interface Edit extends Span {
  readonly text: string;
}

/** A page, and edits to try on it one at a time. */
export interface Trial {
  readonly document: Document;
  readonly edits: readonly Edit[];
}

const PAGES = 25;
const EDITS_PER_PAGE = 4;

/** A page is drawn as often as it has sentences. Its edits add a word, change a fact, delete a sentence and paste one. */
export function trialsIn(documents: readonly Document[]): Trial[] {
  const random = new Random(1);
  const bySentence = documents.flatMap((document) => document.sentences.map(() => document));
  return Array.from({ length: PAGES }, () => {
    const document = random.pick(bySentence);
    const edits = Array.from({ length: EDITS_PER_PAGE }, (_, kind): Edit => {
      const { start, end } = random.pick(document.sentences);
      if (kind === 0) return { start: end - 1, end: end - 1, text: " too" };
      if (kind === 1) return { start: end - 1, end: end - 1, text: " for 12 days" };
      if (kind === 2) return { start, end, text: "" };
      return { start: end, end, text: ` ${random.pick(random.pick(bySentence).sentences).text}` };
    });
    return { document, edits };
  });
}

export function applied(source: string, { start, end, text }: Edit): string {
  return source.slice(0, start) + text + source.slice(end);
}
