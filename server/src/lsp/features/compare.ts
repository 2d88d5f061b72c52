import type { Context } from "../context";
import { plainTextOf, sentencesIn } from "../passages";
import { CompareRequest, type ComparisonResult, type ComparisonRow, ProseRequest } from "../protocol";
import { answer } from "../requests";
import { shade } from "../shading";

export function registerCompare(context: Context): void {
  context.connection.onRequest(ProseRequest, (passage, token) => answer(token, () => plainTextOf(context, passage)));
  context.connection.onRequest(CompareRequest, (passages, token) =>
    answer(token, async (signal): Promise<ComparisonResult> => {
      const project = await context.projects.nearest(passages.a.uri && context.uris.fileOf(passages.a.uri));
      const workspace = await project.workspace();
      const sentences = { a: sentencesIn(context, passages.a), b: sentencesIn(context, passages.b) };
      const [textsA, textsB] = [sentences.a, sentences.b].map((own) => own.map(({ text }) => text));
      const { score, label, rows } = await workspace.compare(textsA!, textsB!, { signal });

      const shown = rows.map(({ explanation, indexes, ...texts }): ComparisonRow => {
        const [a, b] = (["a", "b"] as const).map((side) => {
          const [text, index] = [texts[side], indexes[side]];
          if (text === undefined || index === undefined) return undefined;
          return { ...shade(text, explanation?.[side] ?? []), index, range: sentences[side][index]!.range };
        });
        if (!explanation) return { a, b };
        const { label, confidence, basis, labelled, probabilities } = explanation;
        return { a, b, verdict: { score: probabilities.same, label, confidence, basis, labelled } };
      });
      return { score, label, model: workspace.model.id, rows: shown, canLabel: project.layout.canStore };
    }),
  );
}
