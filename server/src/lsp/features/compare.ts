import { compare } from "../../engine";
import type { Comparison } from "../../engine/types";
import type { Context } from "../context";
import { plainTextOf } from "../passages";
import { CompareRequest, type ComparisonResult, type ComparisonRow, ProseRequest } from "../protocol";
import { answer } from "../requests";
import { shade } from "../shading";

function rowOf({ a, b, explanation }: Comparison["rows"][number]): ComparisonRow {
  return {
    a: a === undefined ? undefined : shade(a, explanation?.a ?? []),
    b: b === undefined ? undefined : shade(b, explanation?.b ?? []),
    verdict: explanation && { score: explanation.probabilities.same, label: explanation.label },
  };
}

export function registerCompare(context: Context): void {
  context.connection.onRequest(ProseRequest, (passage, token) => answer(token, () => plainTextOf(context, passage)));
  context.connection.onRequest(CompareRequest, ({ a, b }, token) =>
    answer(token, async (): Promise<ComparisonResult> => {
      const project = await context.projects.nearest(a.uri && context.uris.fileOf(a.uri));
      const { model } = await project.workspace();
      const { score, label, rows } = compare(model, plainTextOf(context, a), plainTextOf(context, b), "text");
      return { score, label, model: model.id, rows: rows.map(rowOf), canLabel: project.layout.canStore };
    }),
  );
}
