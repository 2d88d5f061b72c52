import type { Context } from "../context";
import { plainTextOf } from "../passages";
import { placeOf } from "../places";
import { type Hit, SearchRequest } from "../protocol";
import { answer } from "../requests";

const MOST_HITS = 20;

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
          hits.push({ ...placeOf(uris, workspace.root, hit), section, score: hit.score, label: hit.label });
        }
      }
      // One root's hits are in the engine's order already, which weighs more than the score.
      return projects.all().length > 1 ? hits.sort((a, b) => b.score - a.score).slice(0, MOST_HITS) : hits;
    }),
  );
}
