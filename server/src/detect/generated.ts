import { posix } from "node:path";
import { groupBy, sumOf, type Steps } from "../collections";
import { compareText, contentHash } from "../content";
import type { Page, Statement } from "./corpus";
import type { Reported } from "./rank";
import type { Generated } from "../rules/finding";

type Batch = Omit<Generated, "findings">;

/** A marker stands at the top, after front matter and a licence at most. */
const HEAD_LENGTH = 2000;
const SAYS_SO = /\bthis (?:file|page|document)(?: is| was| has been) (?:auto(?:matically)?[- ]?)?generated\b/i;
const COMMENT = /<!--[^]*?-->|\{\/\*[^]*?\*\/\}|^(?:\.\. (?!\S+::)|\/\/|\[\/\/\]:).*/gm;
const TAG =
  /@generated\b|\bdo not (?:edit|modify)\b(?! (?:the|below|above|between))|\bauto(?:matically)?[- ]?generated\b|\b(?:code|file) generated\b|^\W*generated (?:by|from|with)\b/i;
const FRONT_MATTER_FLAG = /^(?:auto[_-]?)?generated ?[:=] ?true\b/im;

const LEAST_PAGES = 8;
/** A folder repeats itself heavily if this share of its words is in sentences that several of its pages have. */
const REPEATED_SHARE = 0.5;
const SEVERAL_PAGES = 3;
/** Fewer findings than this are no burden, and too little to call a folder generated. */
const LEAST_FINDINGS = 10;

function isMarked({ text: { source } }: Page): boolean {
  const head = source.slice(0, HEAD_LENGTH);
  if (!/generated|do not/i.test(head)) return false;
  const unfenced = head.replace(/^(```|~~~)[^]*?(?:^\1|(?![^]))/gm, "");
  return (
    SAYS_SO.test(unfenced) ||
    FRONT_MATTER_FLAG.test(unfenced) ||
    (unfenced.match(COMMENT) ?? []).some((comment) => TAG.test(comment))
  );
}

function* repeatsItself(pages: readonly Page[]): Steps<boolean> {
  if (pages.length < LEAST_PAGES) return false;
  const pagesWith = new Map<Statement, number>();
  let words = 0;
  for (const page of pages) {
    for (const statement of new Set(page.statements)) {
      words += statement?.words ?? 0;
      if (statement?.repeated) pagesWith.set(statement, (pagesWith.get(statement) ?? 0) + 1);
    }
    yield;
  }
  const repeated = sumOf([...pagesWith], ([statement, count]) =>
    count >= SEVERAL_PAGES ? count * statement.words : 0,
  );
  return repeated > REPEATED_SHARE * words;
}

/** From the root, and with no character that a glob would take for its own. */
function globFor(name: string, rest = ""): string {
  return `${(name + rest).includes("/") ? "" : "/"}${name.replace(/[[\]{}]/g, "\\$&").replace(/[*!]/g, "?")}${rest}`;
}

/** By the name of the page. */
function* batchesOf(pages: Iterable<Page>): Steps<Map<string, Batch>> {
  const batches = new Map<string, Batch>();
  for (const [directory, all] of groupBy(pages, ({ name }) => posix.dirname(name))) {
    const marked = all.filter(isMarked);
    yield;
    const folder = directory === "." ? "" : directory;
    const evidence = marked.length > 0 ? "marker" : "repetition";
    // To exclude the root would leave nothing to check.
    const members = marked.length === 0 && folder !== "" && (yield* repeatsItself(all)) ? all : marked;
    const isWhole = members.length === all.length && folder !== "";
    const globs = members.map(({ name }) => (isWhole ? globFor(folder, `/*${posix.extname(name)}`) : globFor(name)));
    const batch: Batch = { evidence, folder, exclude: [...new Set(globs)].sort(compareText), pages: members.length };
    for (const { name } of members) batches.set(name, batch);
  }
  return batches;
}

/** Makes quiet what would go if the generated pages were excluded, and has one finding for each folder stand for it. */
export class Folding {
  private readonly folded = new Map<Batch, { readonly exampleId: string | undefined; readonly findings: number }>();

  private constructor(private readonly batches: ReadonlyMap<string, Batch>) {}

  static *of(ranked: readonly Reported[], pages: Iterable<Page>): Steps<Folding> {
    const folding = new Folding(yield* batchesOf(pages));
    for (const [batch, members] of groupBy(ranked, (one) => folding.batchOf(one))) {
      if (!batch || (batch.evidence !== "marker" && members.length < LEAST_FINDINGS)) continue;
      const exampleId = members.find(({ finding }) => !finding.occurrences[0]!.spot)?.finding.id;
      folding.folded.set(batch, { exampleId, findings: members.length });
    }
    return folding;
  }

  apply(reported: Reported): Reported {
    const { finding } = reported;
    const batch = this.folded.size > 0 && this.batchOf(reported);
    const fold = batch && this.folded.get(batch);
    if (!fold) return reported;
    if (finding.id !== fold.exampleId)
      return { ...reported, finding: { ...finding, quiet: true, quietReason: "generated" } };
    const [id, generated] = [contentHash(`generated\n\n${batch.folder}`), { ...batch, findings: fold.findings }];
    return { ...reported, finding: { ...finding, id, generated } };
  }

  private batchOf({ finding, pages }: Reported): Batch | undefined {
    if (finding.quiet || finding.kind === "stale") return undefined;
    const batches = pages.flatMap(({ name }) => this.batches.get(name) ?? []);
    return pages.length - batches.length > 1 ? undefined : batches[0];
  }
}
