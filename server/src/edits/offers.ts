// Which edits a finding gets at one of its places.
import type { Finding, Kind, Occurrence } from "../rules/finding";
import { directiveComment, type Span } from "../prose";
import { partialsFor, readPage, Sites, type Docs, type Files, type Page } from "../site";
import { portableKeysOf } from "./borrow";
import { carryAddition, carryChange, carryCode, type Revision } from "./carry";
import { extract, type Extraction } from "./extract";
import { ignoreFile, ignoreHere } from "./ignore";
import { destinationOf, linkTo, replaceWithLink } from "./link";
import { whyNotDropped } from "./meaning";
import { sentencesIn, wordingOf } from "./spans";
import { isEditable } from "./syntax";
import { applyEdits, isWithheld, type Outcome, type Reason } from "./types";
import { useWording } from "./wording";

/** The kinds whose places say the same, so that one can take another's words, or give way to a link. */
export const REPEATED_KINDS: readonly Kind[] = ["exact", "paraphrase"];

/** How many twins get a fix of their own where the writer has a choice of twin. */
export const MOST_TWINS_OFFERED = 3;
const MOST_TWINS_TRIED = 8;
/** Each edit is checked by reading its page again, which for a longer one would hold up the editor. */
const LONGEST_PAGE = 1_000_000;

export interface Offer {
  readonly twin: Occurrence;
  readonly outcome: Outcome;
}

export interface LinkOffer extends Offer {
  /** The title of the section or the page that it leads to. */
  readonly title?: string;
}

/** Up to `MOST_TWINS_OFFERED` offers with edits, or else the first that is withheld. */
function best<T extends Offer>(twins: readonly Occurrence[], offer: (twin: Occurrence) => T | undefined): T[] {
  const [offered, withheld]: [T[], T[]] = [[], []];
  for (const twin of twins) {
    if (offered.length === MOST_TWINS_OFFERED || offered.length + withheld.length === MOST_TWINS_TRIED) break;
    const own = offer(twin);
    if (own) (isWithheld(own.outcome) ? withheld : offered).push(own);
  }
  return offered.length > 0 ? offered : withheld.slice(0, 1);
}

/** Makes the edits for the findings in some docs. It remembers the pages that it has read, so keep it briefly. */
export class Offers {
  private readonly sites: Sites;
  private readonly pages = new Map<string, Page>();
  private readonly revisions = new Map<Occurrence, Revision>();

  constructor(
    private readonly root: string,
    private readonly docs: Docs,
    files: Files,
  ) {
    this.sites = new Sites(root, docs, files);
  }

  /** One for each other wording. */
  wordings({ kind, partial, occurrences }: Finding, here: Occurrence): Offer[] {
    const seen = new Set([wordingOf(here)]);
    return best(REPEATED_KINDS.includes(kind) ? occurrences : [], (twin) => {
      if (seen.has(wordingOf(twin))) return undefined;
      const outcome =
        whyNotDropped(here, twin, partial) ??
        this.withPages([here, twin], (page, other) => useWording(page, here, other, twin, this.sites));
      if (!isWithheld(outcome)) seen.add(wordingOf(twin));
      return { twin, outcome };
    });
  }

  /** One for each other section that holds a twin. */
  links({ kind, partial, occurrences }: Finding, here: Occurrence): LinkOffer[] {
    const sectionOf = ({ file, sentences }: Occurrence): string => `${file} ${sentences[0]!.section}`;
    const seen = new Set([sectionOf(here)]);
    return best(REPEATED_KINDS.includes(kind) ? occurrences : [], (twin): LinkOffer | undefined => {
      if (seen.has(sectionOf(twin))) return undefined;
      const obstacle = whyNotDropped(here, twin, partial) ?? this.obstacleAt([here, twin]);
      if (obstacle) return { twin, outcome: obstacle };
      const [page, other] = [this.pageOf(here.file), this.pageOf(twin.file)];
      const to = destinationOf(page, here, other, twin.sentences[0]!, this.sites);
      if (!to) return { twin, outcome: "noAddress" };
      if (seen.has(to.address.target)) return undefined;
      const outcome = replaceWithLink(page, here, other, twin, to, this.sites);
      if (!isWithheld(outcome)) seen.add(sectionOf(twin)).add(to.address.target);
      return { twin, outcome, title: to.title };
    });
  }

  /** A link to the section that starts at `to`, or to its page, as it must be written at `from`. */
  linkBetween(from: Span & { file: string }, to: { file: string; start?: number }): string | undefined {
    if (this.obstacleAt([from, to].map(({ file }) => ({ file, sentences: [] })))) return undefined;
    const [page, other] = [this.pageOf(from.file), this.pageOf(to.file)];
    const section = other.titles.findIndex(({ start }) => start === to.start);
    const destination = destinationOf(page, from, other, { section }, this.sites);
    return destination && linkTo(destination, page);
  }

  /** Moves the first place's source into a file that they all include. With `isPartial`, no copy gets other words. */
  extraction(places: readonly Occurrence[], name?: string, isPartial = false): Extraction | Reason {
    const obstacle = this.obstacleAt(places);
    if (obstacle) return obstacle;
    const partials = partialsFor(this.pageOf(places[0]!.file), this.sites, this.root);
    if (!partials) return "noIncludes";
    const copies = places.map((place) => {
      const page = this.pageOf(place.file);
      return { page, sentences: sentencesIn(page, place) };
    });
    return extract(copies, partials, this.sites, name, isPartial);
  }

  hasIncludes(here: Occurrence): boolean {
    return !this.obstacleAt([here]) && partialsFor(this.pageOf(here.file), this.sites, this.root) !== undefined;
  }

  /** Undefined for a format that has no comments. */
  ignoreHere(here: Occurrence): Outcome | undefined {
    return this.hasComments(here) ? this.withPages([here], (page) => ignoreHere(page, here, this.sites)) : undefined;
  }

  ignoreFile(here: Occurrence): Outcome | undefined {
    return this.hasComments(here)
      ? this.withPages([{ ...here, sentences: [] }], (page) => ignoreFile(page, this.sites))
      : undefined;
  }

  /** The change made at `edited`, for a verbatim twin in a `stale` finding. */
  carried(edited: Occurrence, twin: Occurrence): Outcome {
    if (twin.isCode)
      return this.obstacleAt([twin, edited].map((one) => ({ ...one, sentences: [] }))) ?? carryCode(edited, twin);
    return this.withPages([twin, edited], (page) => {
      const revision = this.revisions.get(edited) ?? this.revisionOf(edited);
      this.revisions.set(edited, revision);
      const old = sentencesIn(page, twin);
      if (edited.previousText) return carryChange(revision, page, old, this.sites);
      const anchor = old.find(({ end }) => end === twin.spot!.start);
      return anchor ? carryAddition(revision, page, anchor, this.sites) : "structure";
    });
  }

  private revisionOf(edited: Occurrence): Revision {
    const { file, start, end, previousText: newText = "" } = edited;
    const page = this.pageOf(file);
    const sentences = sentencesIn(page, edited);
    const earlier = readPage({ ...page, source: applyEdits(page.source, [{ start, end, newText }]) });
    const had = portableKeysOf(earlier, sentencesIn(earlier, { start, end: start + newText.length }), this.sites);
    const has = portableKeysOf(page, sentences, this.sites);
    return { page, sentences, dropped: new Set([...had].filter((key) => !has.has(key))) };
  }

  private withPages(places: readonly Occurrence[], make: (...pages: Page[]) => Outcome): Outcome {
    return this.obstacleAt(places) ?? make(...places.map(({ file }) => this.pageOf(file)));
  }

  private hasComments({ file }: Occurrence): boolean {
    return directiveComment(this.docs.get(file)!.format, "sayonce-ignore-next") !== undefined;
  }

  /** Why no edit can be made at these places, or from them. */
  private obstacleAt(places: readonly Pick<Occurrence, "file" | "sentences">[]): Reason | undefined {
    for (const { file, sentences } of places) {
      const { format, source } = this.docs.get(file)!;
      if (!isEditable(format)) return "format";
      if (source.length > LONGEST_PAGE) return "tooLong";
      const [first] = sentences;
      if (first && !this.pageOf(file).sentences.some(({ start }) => start === first.start)) return "aside";
    }
    return undefined;
  }

  private pageOf(file: string): Page {
    const page = this.pages.get(file) ?? readPage(this.docs.get(file)!);
    this.pages.set(file, page);
    return page;
  }
}
