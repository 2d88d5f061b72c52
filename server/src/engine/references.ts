import type { Steps } from "../collections";
import { compareText } from "../content";
import type { Corpus, Page } from "../detect/corpus";
import { revisionOf, type Revision } from "../detect/edits";
import { formatOf, ProseLimitError } from "../prose";
import { documentOf } from "./document";
import type { Document } from "./types";

interface Reference {
  readonly source: string;
  /** The source, parsed once it was needed. */
  document?: Document;
  /** Stands for the file while it is not in the corpus. */
  absent?: Page;
  /** Good for as long as the corpus holds its page. */
  revision?: Revision;
}

/** The earlier texts of files. */
export class References {
  private readonly byFile = new Map<string, Reference>();

  set(file: string, source: string | undefined): void {
    if (this.byFile.get(file)?.source === source) return;
    if (source === undefined) this.byFile.delete(file);
    else this.byFile.set(file, { source });
  }

  /** How each file differs from its reference. One that is not in the corpus has lost all its sentences. */
  *revisions(corpus: Corpus, documents: ReadonlyMap<string, Document>): Steps<Revision[]> {
    const revisions: Revision[] = [];
    for (const [file, reference] of [...this.byFile].sort(([a], [b]) => compareText(a, b))) {
      const current = corpus.pages.get(file);
      if (current?.text.source === reference.source) continue;
      const format = documents.get(file)?.format ?? formatOf(file) ?? "markdown";
      const page = current ?? (reference.absent ??= { name: file, text: documentOf(file, "", format), statements: [] });
      if (reference.revision?.page !== page) {
        try {
          if (reference.document?.format !== format) reference.document = documentOf(file, reference.source, format);
        } catch (error) {
          if (error instanceof ProseLimitError) continue;
          throw error;
        }
        reference.revision = yield* revisionOf({ name: page.name, text: reference.document, statements: [] }, page);
      }
      revisions.push(reference.revision);
      yield;
    }
    return revisions;
  }
}
