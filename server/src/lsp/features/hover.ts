import { type Hover, MarkupKind } from "vscode-languageserver/node";
import { explain } from "../../engine/explain";
import type { Sentence } from "../../prose/types";
import { asOneSentence, counterpart, isSplit } from "../../report/counterparts";
import type { Context } from "../context";
import * as write from "../markup";
import { type Match, nameOf, type Stretch, targetOf, View } from "../places";
import { counted, headlineOfPair, KIND_NAMES, type Label, percent } from "../protocol";
import { answer } from "../requests";
import { shade } from "../shading";
import { markedPartOf, spotsFirst } from "../spots";
import { describeSpot } from "./spotHover";

interface Twin extends Stretch {
  readonly text: string;
  readonly label: Label;
}

function describe({ client: { markup }, uris }: Context, view: View, title: string, text: string, twin: Twin): string {
  const { model, root } = view.snapshot.workspace;
  const twinLink = write.link(nameOf(root, twin, view.buffer.file), targetOf(uris, twin), markup);
  const { a, b } = explain(model, text, twin.text, twin.label);
  const ours = write.sentence(shade(text, a), markup);
  if (text === twin.text) return `${title}\n\nHere and at ${twinLink}: ${ours}`;
  return `${title}\n\nHere: ${ours}\n\n${twinLink}: ${write.sentence(shade(twin.text, b), markup)}`;
}

function describeMatch(context: Context, view: View, { finding, here, twins }: Match, sentence: Sentence): string {
  const twin = twins[0]!;
  const theirs = counterpart(sentence, here, twin);
  const document = view.snapshot.documents.get(twin.file)!;
  const range = { start: document.positionAt(theirs.start), end: document.positionAt(theirs.end) };
  const facts = [write.bold(KIND_NAMES[finding.kind], context.client.markup), percent(finding.score)];
  if (isSplit(here, twin)) facts.push(`in two sentences ${here.sentences.length > 1 ? "here" : "there"}`);
  else if (here.sentences.length > 1) {
    facts.push(`sentence ${here.sentences.indexOf(sentence) + 1} of a passage of ${here.sentences.length}`);
  }
  if (finding.partial) facts.push("one copy of the passage says more");
  if (twins.length > 1) facts.push(`said in ${counted(twins.length + 1, "place")}`);
  const ours = isSplit(here, twin) ? asOneSentence(here) : sentence;
  const label = finding.kind === "overlap" || finding.partial ? "overlap" : "same";
  const place = { file: twin.file, range, sentences: [theirs], text: theirs.text, label } as const;
  return describe(context, view, facts.join(" · "), ours.text, place);
}

export function registerHover(context: Context): void {
  const { connection, client, settings } = context;
  const kind = client.markup === "plain" ? MarkupKind.PlainText : MarkupKind.Markdown;

  connection.onHover(async ({ textDocument, position }, token): Promise<Hover | null> => {
    const view = View.of(context, textDocument.uri);
    if (!view) return null;
    const point = { start: position, end: position };
    for (const match of view.matches(point).sort(spotsFirst)) {
      if (match.here.spot) {
        const value = describeSpot(context, view, match);
        return { range: view.rangeOf(markedPartOf(match.here)), contents: { kind, value } };
      }
      const [sentence] = view.within(match.here.sentences, point);
      if (!sentence) continue;
      return {
        range: view.rangeOf(sentence),
        contents: { kind, value: describeMatch(context, view, match, sentence) },
      };
    }

    const [sentence] = settings.hoverNearestSentence ? view.within(view.analysed.sentences, point) : [];
    const nearest = sentence && (await answer(token, (signal) => view.nearestTo(sentence, signal)));
    if (!nearest) return null;
    const { title: relation, figure } = headlineOfPair(nearest.ruling);
    const facts = [relation.toLowerCase(), ...(figure ? [figure] : [])];
    const title = [write.bold("Nearest sentence", client.markup), ...facts].join(" · ");
    const value = describe(context, view, title, sentence.text, {
      ...nearest,
      text: nearest.sentences[0]!.text,
      label: nearest.ruling.label,
    });
    return { range: view.rangeOf(sentence), contents: { kind, value } };
  });
}
