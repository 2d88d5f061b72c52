import { setImmediate } from "node:timers/promises";
import { locateInSource } from "../../prose";
import { counterpart } from "../../report/counterparts";
import type { Context } from "../context";
import { View } from "../places";
import { AttentionRequest, type ShadedRange } from "../protocol";
import { shade } from "../shading";

/** More than a screen holds. */
const MOST_SENTENCES = 100;

export function registerAttention(context: Context): void {
  context.connection.onRequest(AttentionRequest, async ({ uri, range }, token) => {
    const view = View.of(context, uri);
    if (!view) return [];
    const { source, format } = view.analysed;
    const pairs = view.matches(range).flatMap(({ here, twins }) => {
      if (here.spot) return [];
      return view.within(here.sentences, range).map((ours) => [ours, counterpart(ours, here, twins[0]!)] as const);
    });
    const shaded: ShadedRange[] = [];
    for (const [ours, theirs] of [...new Map(pairs)].slice(0, MOST_SENTENCES)) {
      if (token.isCancellationRequested) break;
      const explained = view.snapshot.workspace.model.explain(ours.text, theirs.text).a;
      const words = shade(ours.text, explained).words.filter((word) => word.shade > 0);
      locateInSource(source, format, ours, words).forEach((span, index) => {
        const range = span && view.rangeOf(span);
        if (range) shaded.push({ range, shade: words[index]!.shade });
      });
      await setImmediate();
    }
    return shaded;
  });
}
