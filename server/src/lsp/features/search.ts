import type { Context } from "../context";
import { plainTextOf } from "../passages";
import { placeOf } from "../places";
import { type Hit, SearchRequest } from "../protocol";
import { answer } from "../requests";

const MOST_HITS = 12;

export function registerSearch(context: Context): void {
  const { connection, projects, uris } = context;
  connection.onRequest(SearchRequest, (passage, token) =>
    answer(token, async (signal) => {
      const file = passage.uri && uris.fileOf(passage.uri);
      const except =
        file && passage.range ? { file, range: uris.rangeInSource(passage.uri, passage.range) } : undefined;
      const text = plainTextOf(context, passage);
      const hits: Hit[] = [];
      for (const project of file ? [await projects.nearest(file)] : projects.all()) {
        const workspace = await project.workspace();
        for (const hit of await workspace.search(text, { limit: MOST_HITS, except, signal })) {
          const section = workspace.document(hit.file)?.sections[hit.sentences[0]!.section]?.title ?? "";
          const { relevance, score, label, isCopy, isHeading, matches } = hit;
          const [place, around] = [placeOf(uris, workspace.root, hit), uris.locationOf(hit.file, hit.passage)];
          hits.push({ ...place, section, relevance, score, label, isCopy, isHeading, matches, passage: around });
        }
      }
      return hits.sort((a, b) => b.relevance - a.relevance).slice(0, MOST_HITS);
    }),
  );
}
