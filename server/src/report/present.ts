// From drafts to findings. Ranges, source and word diffs are made only for the occurrences that someone looks at.
import { sourceTextOf, type Document, type SourceText } from "../index/document";
import type { Page } from "../index/page";
import type { Sentence, Span } from "../prose";
import type { Finding, Occurrence, Spot } from "../rules/finding";
import type { Draft, DraftOccurrence } from "../rules/rule";
import { differingWords } from "../text";
import { withLazy } from "./lazy";

type Source = Pick<Occurrence, "start" | "end" | "range" | "text" | "sentences">;

const SOURCE_KEYS = ["start", "end", "range", "text", "sentences"] as const;
const SOURCE_AND_SPOT_KEYS = [...SOURCE_KEYS, "spot"] as const;

function sliceOf(text: SourceText, { start, end }: Span): Omit<Source, "sentences"> {
  const range = { start: text.positionAt(start), end: text.positionAt(end) };
  return { start, end, range, text: text.source.slice(start, end) };
}

export function sourceOf(document: Document, index: number, length: number): Source {
  const sentences = document.sentences.slice(index, index + length);
  return { ...sliceOf(document, { start: sentences[0]!.start, end: sentences.at(-1)!.end }), sentences };
}

/** An empty spot clings to a sentence of its occurrence, the one before it if it can. */
function spotOf(document: Document, { index: first, spot }: DraftOccurrence): Spot {
  const [{ offset, length, wording, against }, { sentences }] = [spot!, document];
  const index = first + offset;
  const start = length === 0 && offset > 0 ? sentences[index - 1]!.end : sentences[index]!.start;
  const end = length === 0 ? start : sentences[index + length - 1]!.end;
  const range = { start: document.positionAt(start), end: document.positionAt(end) };
  return { start, end, range, wording, differences: differingWords(wording, against) };
}

/** One sentence is made to stand for what is none. */
function standIn(document: Document, { source, spot }: DraftOccurrence): Source & { spot: Spot } {
  const [{ start, end, text, section }, { wording, against }] = [source!, spot!];
  const range = { start: document.positionAt(start), end: document.positionAt(end) };
  const own = section ?? document.sections.findLastIndex((each) => each.start <= start);
  const sentence: Sentence = { start, end, text, container: "paragraph", block: { start, end }, run: -1, section: own };
  const differences = differingWords(wording, against);
  return {
    start,
    end,
    range,
    text: document.source.slice(start, end),
    sentences: [sentence],
    spot: { start, end, range, wording, differences },
  };
}

/** Shows drafts against the pages as they were when it was made. A draft or a page always gives the same object. */
export class Presenter {
  private readonly findings = new Map<Draft, Finding>();
  private readonly documents = new Map<Page, Document>();
  private readonly texts = new Map<Page, SourceText>();

  constructor(private readonly pagesById: readonly (Page | undefined)[]) {}

  pageOf(id: number): Page {
    return this.pagesById[id]!;
  }

  documentOf(page: Page): Document {
    if (!this.documents.has(page)) this.documents.set(page, page.document());
    return this.documents.get(page)!;
  }

  findingOf(draft: Draft): Finding {
    const { id, kind, score, worth, partial, nearVerbatim, quietReason, baselined, generated } = draft;
    let finding = this.findings.get(draft);
    if (!finding) {
      const known: { -readonly [Key in keyof Omit<Finding, "occurrences">]: Finding[Key] } = {
        id,
        kind,
        score,
        quiet: quietReason !== undefined,
      };
      if (worth !== undefined) known.worth = worth;
      if (partial) known.partial = partial;
      if (nearVerbatim) known.nearVerbatim = nearVerbatim;
      if (quietReason) known.quietReason = quietReason;
      if (baselined) known.baselined = baselined;
      if (generated) known.generated = generated;
      finding = withLazy(known, ["occurrences"], () => ({
        occurrences: draft.occurrences.map((one) => this.occurrenceOf(one)),
      }));
      this.findings.set(draft, finding);
    }
    return finding;
  }

  /** The sentences cost more than all the rest, and a report as JSON reads none. */
  private sourceAt(page: Page, index: number, length: number): Source {
    if (!this.texts.has(page)) this.texts.set(page, sourceTextOf(page.source()));
    const { start, end, range, text } = sliceOf(this.texts.get(page)!, page.spanOf(index, index + length - 1));
    return withLazy({ start, end, range, text }, ["sentences"], () => ({
      sentences: this.documentOf(page).sentences.slice(index, index + length),
    }));
  }

  private occurrenceOf(draft: DraftOccurrence): Occurrence {
    const { index, length, role, spot, previousText, verbatim, source } = draft;
    const page = this.pageOf(draft.page);
    const known = { file: page.facts.file, role, indexes: { start: index, end: index + length } };
    const cell = source ? undefined : page.notebookCellAt(index);
    if (cell) Object.assign(known, { cell });
    if (!spot) return withLazy(known, SOURCE_KEYS, () => this.sourceAt(page, index, length));
    Object.assign(
      known,
      previousText !== undefined && { previousText, previousWording: spot.against },
      verbatim !== undefined && { verbatim },
      source?.isCode && { isCode: true },
    );
    return withLazy(known, SOURCE_AND_SPOT_KEYS, () => {
      const document = this.documentOf(page);
      return source
        ? standIn(document, draft)
        : { ...sourceOf(document, index, length), spot: spotOf(document, draft) };
    });
  }
}
