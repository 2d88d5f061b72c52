import { compareText } from "../content";
import { hashOfSource, Page, parsePage, type ParsedPage } from "../index/page";
import type { Pages } from "../index/pages";
import { NONE } from "../index/table";
import { breathe } from "../io/pace";
import { revisionOf, type Revision } from "../passages/edits";
import { History } from "../passages/history";
import { formatOf, ProseLimitError } from "../prose";
import type { Format } from "../prose/formats";

interface Reference {
  readonly source: string;
  /** The source, parsed once it was needed. */
  page?: Page;
  /** Good while the index has this page for the file, or still has none. */
  comparison?: { readonly current: Page | undefined; readonly revision: Revision | undefined };
}

/** A page that is not in the index, and so has no statements. */
function pageOutside(file: string, name: string, format: Format, parsed: ParsedPage): Page {
  const facts = { id: -1, file, name, format, hash: "", includes: [], isMarkedGenerated: false };
  return new Page(facts, parsed, { textOf: (index) => parsed.texts[index]!, statementOf: () => NONE });
}

/** A file that is not in the index has lost all its sentences. */
async function compare(file: string, reference: Reference, current: Page | undefined): Promise<Revision | undefined> {
  const [format, name] = [current?.facts.format ?? formatOf(file) ?? "markdown", current?.name ?? file];
  if (current?.facts.hash === hashOfSource(reference.source, format)) return undefined;
  try {
    if (reference.page?.facts.format !== format || reference.page.name !== name)
      reference.page = pageOutside(file, name, format, parsePage(reference.source, format));
  } catch (error) {
    if (error instanceof ProseLimitError) return undefined;
    throw error;
  }
  return revisionOf(reference.page, current ?? pageOutside(file, name, format, parsePage("", format)), breathe);
}

/** The earlier texts of files. */
export class References {
  private readonly byFile = new Map<string, Reference>();

  set(file: string, source: string | undefined): void {
    if (this.byFile.get(file)?.source === source) return;
    if (source === undefined) this.byFile.delete(file);
    else this.byFile.set(file, { source });
  }

  async history(pages: Pages, signal?: AbortSignal): Promise<History> {
    const revisions: Revision[] = [];
    for (const [file, reference] of [...this.byFile].sort(([a], [b]) => compareText(a, b))) {
      const current = pages.byFile.get(file);
      if (!reference.comparison || reference.comparison.current !== current)
        reference.comparison = { current, revision: await compare(file, reference, current) };
      if (reference.comparison.revision) revisions.push(reference.comparison.revision);
      await breathe(signal);
    }
    return new History(revisions);
  }
}
