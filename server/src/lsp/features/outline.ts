import type { Document } from "../../engine/types";
import type { Section, Span } from "../../prose/types";
import type { Context } from "../context";
import { type OutlineEntry, OutlineRequest } from "../protocol";
import { pathBelow } from "../uris";

function entriesOf(document: Document, uri: string, path: string): OutlineEntry[] {
  const titlesOf = (section: Section | undefined): string[] =>
    section ? [...titlesOf(document.sections[section.parent]), section.title] : [];
  const entry = ({ start, end }: Span, titles: string[]): OutlineEntry => {
    return { uri, path, titles, range: { start: document.positionAt(start), end: document.positionAt(end) } };
  };
  const whole = entry({ start: 0, end: document.source.length }, []);
  return [whole, ...document.sections.map((section) => entry(section, titlesOf(section)))];
}

export function registerOutline({ connection, projects, uris }: Context): void {
  connection.onRequest(OutlineRequest, () =>
    projects.snapshots().flatMap(({ workspace, documents }) =>
      [...documents.values()]
        .filter(({ sentences }) => sentences.length > 0)
        .sort((a, b) => a.file.localeCompare(b.file))
        .flatMap((document) =>
          entriesOf(document, uris.uriOf(document.file), pathBelow(workspace.root, document.file)),
        ),
    ),
  );
}
