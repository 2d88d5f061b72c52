import type { Occurrence } from "../../rules/finding";
import type { Span } from "../../prose/types";
import { differingWords, tokensOf } from "../../text";
import type { Markup } from "../abilities";
import type { Context } from "../context";
import * as write from "../markup";
import { type Match, nameOf, targetOf, type View } from "../places";
import { counted, KIND_NAMES } from "../protocol";
import { atSpot, opposed } from "../spots";

const MOST_TWINS_SHOWN = 3;

function marked(text: string, differences: readonly Span[], markup: Markup): string {
  const words = tokensOf(text)
    .filter(({ type }) => type !== "mark")
    .map(({ start, end }) => {
      const differs = differences.some((span) => span.start <= start && start < span.end);
      return { start, end, differs, shade: differs ? 2 : 0, attention: 0, alignedWith: -1 };
    });
  return write.sentence({ text, words }, markup);
}

function titleOf({ finding: { kind, quietReason, occurrences }, here }: Match): string {
  if (quietReason === "typo") return here.role === "edited" ? "Corrected typo" : "Typo, corrected elsewhere";
  if (occurrences.every(({ role }) => role === "edited")) return "Changed in different ways";
  return here.role === "edited" ? "Changed only here" : KIND_NAMES[kind];
}

/** The hover: each version of the spot, one under another, with the words that differ marked. */
export function describeSpot({ client: { markup }, uris }: Context, view: View, match: Match): string {
  const { finding, here } = match;
  const others = opposed(match);
  const own = here.spot!.wording;
  // Where the other side is empty all the words differ, and to mark them would say nothing.
  const line = (label: string, text: string, other: string): string =>
    `${label}: ${marked(text, other === "" ? [] : differingWords(text, other), markup)}`;
  const linkTo = (twin: Occurrence): string => {
    const name = nameOf(view.snapshot.workspace.root, atSpot(twin), here.file);
    return write.link(name, targetOf(uris, atSpot(twin)), markup);
  };

  const title = write.bold(titleOf(match), markup);
  const lines = [];
  const old = here.previousWording;
  if (old) lines.push(...(own ? [line("Was", old, own), line("Now", own, old)] : [line("Deleted", old, own)]));
  else if (own !== "") lines.push(line("Here", own, others[0]!.spot!.wording));

  for (const twin of others.slice(0, MOST_TWINS_SHOWN)) {
    const { wording } = twin.spot!;
    const verb = finding.kind !== "stale" ? "" : twin.role === "edited" ? " now says" : " still says";
    lines.push(
      wording === ""
        ? `${linkTo(twin)} ${twin.role === "edited" ? "has deleted" : "lacks"} it.`
        : line(linkTo(twin) + verb, wording, own),
    );
  }
  if (others.length > MOST_TWINS_SHOWN) lines.push(`And ${counted(others.length - MOST_TWINS_SHOWN, "more place")}.`);
  return [title, ...lines].join("\n\n");
}
