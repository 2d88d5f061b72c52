/** Notifications, status items and pick lists turn `[a](command:b)` into a link and `$(c)` into an icon. */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Starts late enough for the most of the `matches` to lie in the first `length` characters. */
export function excerpt(text: string, matches: readonly { start: number; end: number }[], length: number): string {
  const countFrom = (from: number): number =>
    matches.filter(({ start, end }) => from <= start && end <= from + length).length;
  // Two words before the first match keep it readable.
  const starts = matches.map(({ start }) => text.slice(0, start).search(/(?:\S+\s+){0,2}\S*$/));
  const from = starts.reduce((best, start) => (countFrom(start) > countFrom(best) ? start : best), 0);
  return from > 0 ? `…${text.slice(from)}` : text;
}

export function shorten(text: string, length: number): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length).replace(/\s\S*$/, "")}…` : line;
}
