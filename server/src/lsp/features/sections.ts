import { Offers } from "../../edits";
import type { Document, Documents } from "../../engine/types";
import { InputError } from "../../errors";
import { SITE_FILES } from "../../io/siteFiles";
import { shownRow } from "../../report/sections/shown";
import type { LocatedSection, Piece, SectionName, SideBySide } from "../../report/sections/types";
import type { Range } from "../../rules/finding";
import type { Context } from "../context";
import type { Snapshot } from "../project";
import { SectionLinkRequest, type SectionPlace, SectionsRequest, type SectionsResult } from "../protocol";
import { answer } from "../requests";
import type { Uris } from "../uris";

function find({ projects, uris }: Context, places: readonly SectionPlace[]): [Snapshot, SideBySide] {
  const [a, b] = places.map(({ uri, scope, title, nth }): SectionName => ({
    file: uris.fileOf(uri) ?? "",
    scope,
    title,
    nth,
  }));
  const snapshot = projects.of(a!.file)?.snapshotFor(a!.file);
  if (!snapshot) throw new InputError("These pages have not been read yet.");
  return [snapshot, snapshot.analysis.sideBySide(a!, b!)];
}

/** What a link would replace. The heading stays, so that links to it still work. */
function bodyOf(side: LocatedSection, pieces: readonly Piece[], document: Document): Range {
  const first = pieces.findIndex(({ type }) => type !== "markup");
  const [heading, next] = pieces[first]?.type === "heading" ? [pieces[first], pieces[first + 1]] : [];
  const from = heading?.end ?? side.start;
  // After the first blank line, or else at the line of whatever follows.
  const gap = /^[^]*?\n\s*\n|^[^]*\n/.exec(document.source.slice(from, next?.start ?? (heading ? side.end : from)));
  const start = from + (gap?.[0].length ?? 0);
  const end = start + document.source.slice(start, side.end).trimEnd().length;
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

function resultOf(uris: Uris, documents: Documents, { sides, rows: plain }: SideBySide): SectionsResult {
  const rows = plain.map(shownRow).map(({ relation, a, b }) => ({
    relation,
    a: a && { ...a, ...uris.locationOf(sides[0]!.file, a.range) },
    b: b && { ...b, ...uris.locationOf(sides[1]!.file, b.range) },
  }));
  const bodies = (["a", "b"] as const).map((key, at) => {
    const [side, first] = [sides[at], rows.find((row) => row[key])?.[key]];
    if (!side) return null;
    // No range spans the cells of a notebook.
    if (first?.cell) return first;
    const pieces = plain.flatMap((row) => row[key] ?? []).sort((x, y) => x.start - y.start);
    return uris.locationOf(side.file, bodyOf(side, pieces, documents.get(side.file)!));
  });
  return { sides: bodies, rows };
}

export function registerSections(context: Context): void {
  context.connection.onRequest(SectionsRequest, ({ sides, closely }, token) =>
    answer(token, async (signal) => {
      const [{ workspace, documents }, found] = find(context, sides);
      return resultOf(context.uris, documents, closely ? await workspace.lookCloser(found, { signal }) : found);
    }),
  );
  context.connection.onRequest(SectionLinkRequest, ({ sides }, token) =>
    answer(token, () => {
      const [{ workspace, documents }, found] = find(context, sides);
      const [from = { file: context.uris.fileOf(sides[0].uri) ?? "", start: 0, end: 0 }, to] = found.sides;
      const offers = new Offers(workspace.root, documents, SITE_FILES);
      const link =
        to && documents.has(from.file) && offers.linkBetween(from, to.scope === "page" ? { file: to.file } : to);
      if (!link) throw new InputError("No link from the other page can reach this section.");
      return link;
    }),
  );
}
