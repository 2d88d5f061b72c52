import { join } from "node:path";
import { readTableAt } from "../../models/recipe/data";
import { groupBy } from "../../server/src/collections";
import type { Document } from "../../server/src/index/document";
import { identityOf } from "../../server/src/prose";
import type { Sentence } from "../../server/src/prose/types";

export interface Query {
  readonly site: string;
  /** Of the sentence that it was written for: `file:line:column`. */
  readonly place: string;
  readonly kind: "sentence" | "question" | "keywords";
  readonly query: string;
}

/** A sentence by its index, or after the last sentence a heading. */
export interface Spot {
  readonly document: Document;
  readonly index: number;
}

export function queriesBySite(split: "train" | "dev" | "test"): Map<string, Query[]> {
  return groupBy(readTableAt<Query>(join(__dirname, `queries-${split}.tsv`)), ({ site }) => site);
}

type DocumentOf = (file: string) => Document | undefined;

/** The sentence that the query was written for. */
export function drawnFor({ place }: Query, root: string, documentOf: DocumentOf): [Document, Sentence] {
  const [name, line, column] = place.split(":");
  const page = documentOf(join(root, name!))!;
  const offset = page.offsetAt({ line: Number(line) - 1, character: Number(column) - 1 });
  return [page, page.sentences.find(({ end }) => offset < end)!];
}

/** Tells whether a spot is the right place for the query, as README.md defines that. */
export function rightPlaceFor(query: Query, root: string, documentOf: DocumentOf): (spot: Spot) => boolean {
  const [page, drawn] = drawnFor(query, root, documentOf);
  const isInParagraph = ({ block }: Sentence): boolean => block.start === drawn.block.start;
  const opensSection = isInParagraph(page.sentences.find(({ section }) => section === drawn.section)!);
  const identity = identityOf(drawn.text);
  return ({ document: { file, sentences }, index }) => {
    const sentence = sentences[index];
    if (!sentence) return file === page.file && opensSection && index - sentences.length === drawn.section;
    return (file === page.file && isInParagraph(sentence)) || identityOf(sentence.text) === identity;
  };
}
