import type { InlineText } from "./inline-text";

function lettersIn(text: string): number {
  return text.match(/\p{L}/gu)?.length ?? 0;
}

/** A row of links with bars or dots between them, such as "< Previous | Contents | Next >", is no prose. */
export function isNavigation({ value, marks }: InlineText, source: string): boolean {
  if (marks.length < 2 || !/ [|·•] /.test(value)) return false;
  const links = marks.flatMap(({ kind, words }) =>
    kind === "link" && words ? source.slice(words.start, words.end) : [],
  );
  return links.length > 1 && lettersIn(value) <= lettersIn(links.join(""));
}
