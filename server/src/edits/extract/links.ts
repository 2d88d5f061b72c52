// Ways to write a passage's links so that they lead to the same place from every page that includes it.
import { dirname, join } from "node:path";
import { readStructure, type Mark, type Span } from "../../prose";
import { pathFrom, type Page, type Partials, type Sites } from "../../site";
import { isWordsOnly } from "../check";
import { isLink, marksIn, sliceOf } from "../spans";
import { syntaxOf } from "../syntax";
import { applyEdits, type Edit } from "../types";

/** A folder that no site has. A link from there names its whole way. */
const NOWHERE = "sayonce-elsewhere";

/** The source of a span, with links that work from another page. Undefined if one cannot. */
export function movedSource(from: Page, span: Span, to: Page, sites: Sites): string | undefined {
  const edits: Edit[] = [];
  for (const mark of marksIn(from, span).filter((each) => isLink(each) && each.target)) {
    const own = syntaxOf(from).move(mark, from, to, sites);
    if (!own) return undefined;
    edits.push(
      ...own.map(({ start, end, newText }) => ({ start: start - span.start, end: end - span.start, newText })),
    );
  }
  return applyEdits(sliceOf(from.source, span), edits);
}

/** Makes `/a.md` of `../a.md`, in a text that was written for a folder of the site's own. */
function fromRoot(text: string, page: Page): string {
  const isRewritten = ({ kind, start }: Mark): boolean =>
    page.format === "restructuredtext" ? text[start] === ":" : kind === "link" && text[start] === "[";
  const targets = readStructure(text, page.format).marks.flatMap((mark) =>
    isLink(mark) && mark.target && isRewritten(mark) && text.startsWith("../", mark.target.start) ? mark.target : [],
  );
  return applyEdits(
    text,
    targets.map(({ start }) => ({ start, end: start + 2, newText: "" })),
  );
}

/** What the file may hold for a span of the page, the plainest first. */
export function spellingsOf(page: Page, span: Span, file: string, partials: Partials, sites: Sites): string[] {
  const movedTo = (other: string): string | undefined =>
    movedSource(page, span, { ...page, file: other, source: "", marks: [] }, sites);
  if (partials.standsAlone) {
    const isPlainHtml = ({ kind, start }: Mark): boolean =>
      kind === "tag" && /^<\/?[a-z]/.test(page.source.slice(start, start + 3));
    const needsPage = marksIn(page, span).some((mark) => !isWordsOnly(mark) && !isLink(mark) && !isPlainHtml(mark));
    return needsPage ? [] : [movedTo(file) ?? []].flat();
  }
  const { folder, generator } = sites.siteOf(page);
  const steps = pathFrom(folder, dirname(page.file)).split("/").filter(Boolean);
  // Without links from the root, one that climbs to the root still serves every page of the same depth.
  const depth = partials.hasRootLinks
    ? [NOWHERE]
    : generator === "antora"
      ? [NOWHERE, "pages"]
      : steps.map(() => NOWHERE);
  const shared = movedTo(join(folder, ...depth, `a${partials.extension}`));
  const general = shared && partials.hasRootLinks ? fromRoot(shared, page) : shared;
  return [...new Set([sliceOf(page.source, span), general ?? []].flat())];
}
