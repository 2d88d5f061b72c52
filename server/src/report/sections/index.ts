// Pairs of sections that cover the same ground, worked out from the drafts when someone asks.
import type { Page } from "../../index/page";
import type { Finding } from "../../rules/finding";
import type { Draft } from "../../rules/rule";
import { withLazy } from "../lazy";
import type { Presenter } from "../present";
import type { Wanted } from "../wanted";
import { candidatesAmong, type Candidate } from "./candidates";
import type { TextAt } from "./ground";
import { likelyPairs } from "./pairs";
import { locate, nameOf, sizeOf, type Part } from "./parts";
import { piecesIn } from "./pieces";
import { rowsOf, verbatimLinks, type Link } from "./rows";
import { forEachTwo, RELATIONS, tiesOf, type Tie } from "./ties";
import type { Relation, SectionName, SectionPair, SectionSide, SideBySide } from "./types";

/** Keeps a large site quick. The findings of the rest are reported all the same. */
const MOST_CANDIDATES = 200;

function byRelation(x: Pick<Tie, "relation">, y: Pick<Tie, "relation">): number {
  return RELATIONS.indexOf(x.relation!) - RELATIONS.indexOf(y.relation!);
}

function shareOf({ statements, same, partly, disagreeing }: SectionSide): number {
  return (same + partly + disagreeing) / statements;
}

export class Sections {
  private readonly pageOf = (id: number): Page => this.presenter.pageOf(id);

  /** Under a focus, the drafts are whole only for the text that is `wanted`. */
  constructor(
    private readonly drafts: readonly Draft[],
    private readonly pages: ReadonlyMap<string, Page>,
    private readonly presenter: Presenter,
    private readonly wanted: Wanted | undefined,
    private readonly textAt: TextAt,
  ) {}

  candidates(isShown: (draft: Draft) => boolean, most: number): Candidate[] {
    return candidatesAmong(this.drafts, this.pageOf, { isShown, wanted: this.wanted, most });
  }

  among<Own extends Pick<Finding, "id">>(findings: readonly Own[]): SectionPair<Own>[] {
    const ranks = new Map(findings.map(({ id }, at) => [id, at]));
    const isShown = ({ id }: Draft): boolean => ranks.has(id);
    return likelyPairs(this.candidates(isShown, MOST_CANDIDATES), this.textAt, isShown).map(({ a, b, ties }) => {
      const [one, other] = [this.sideOf(a, ties, "a"), this.sideOf(b, ties, "b")];
      const own = new Set(ties.flatMap(({ draft }) => ranks.get(draft.id) ?? []));
      return {
        sides: shareOf(one) >= shareOf(other) ? [one, other] : [other, one],
        findings: [...own].sort((x, y) => x - y).map((at) => findings[at]!),
      };
    });
  }

  sideBySide(...names: [SectionName, SectionName]): SideBySide {
    const [a, b] = names.map((name) => {
      const page = this.pages.get(name.file);
      const document = page && this.presenter.documentOf(page);
      const side = document && locate(document, name);
      const pieces = side ? piecesIn(document, side) : [];
      const byStart = new Map(pieces.filter(({ type }) => type === "statement").map((piece) => [piece.start, piece]));
      return { page, side, pieces, at: (index: number) => byStart.get(document!.sentences[index]!.start) };
    });
    const links: Link[] = [];
    const isInBoth = ({ occurrences }: Draft): boolean =>
      occurrences.some(({ page }) => page === a!.page?.id) && occurrences.some(({ page }) => page === b!.page?.id);
    for (const draft of this.drafts.filter(isInBoth)) {
      forEachTwo(draft, this.pageOf, (x, y) => {
        for (const [one, other] of [[x, y] as const, [y, x] as const]) {
          if (one.page !== a!.page!.id || other.page !== b!.page!.id) continue;
          for (const { relation, ...tie } of tiesOf(draft, one, other, this.pageOf)) {
            const [left, right] = [a!.at(tie.a), b!.at(tie.b)];
            // A row that shows one half of a split sentence must not say that it is all.
            const isHalf = !one.spot && one.length !== other.length;
            if (relation && left && right) links.push({ a: left, b: right, relation: isHalf ? "overlap" : relation });
          }
        }
      });
    }
    links.sort((x, y) => byRelation(x, y) || x.a.start - y.a.start || x.b.start - y.b.start);
    const rows = rowsOf(a!.pieces, b!.pieces, [...verbatimLinks(a!.pieces, b!.pieces), ...links]);
    return { sides: [a!.side, b!.side], rows };
  }

  private sideOf(part: Part, ties: readonly Tie[], end: "a" | "b"): SectionSide {
    const relations = new Map<number, Relation>();
    for (const tie of ties.filter(({ relation }) => relation).sort(byRelation))
      if (!relations.has(tie[end])) relations.set(tie[end], tie.relation!);
    const count = (wanted: Relation): number => [...relations.values()].filter((one) => one === wanted).length;
    const name = nameOf(part);
    const counts = {
      statements: sizeOf(part),
      same: count("same"),
      partly: count("overlap"),
      disagreeing: count("conflict"),
    };
    return withLazy({ ...name, ...counts }, ["start", "end", "range"], () => {
      const { start, end, range } = locate(this.presenter.documentOf(part.page), name)!;
      return { start, end, range };
    });
  }
}
