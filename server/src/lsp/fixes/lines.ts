export function lineStart(source: string, offset: number): number {
  let start = offset;
  while (start > 0 && source[start - 1] !== "\n" && source[start - 1] !== "\r") start--;
  return start;
}

export function lineEndOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? "\n";
}

/** The indentation, quote marks and list markers with which the line at `offset` starts. */
export function leadOf(source: string, offset: number): string {
  const line = source.slice(lineStart(source, offset), offset);
  return /^(?:[ \t>]|(?:[-*+]|\d+[.)]|#\.)(?=[ \t]))*/.exec(line)![0];
}

/** What a further line needs in front to stay in the same quote or list item. */
export function continuationOf(lead: string): string {
  return lead.replace(/[^ \t>]/g, " ");
}
