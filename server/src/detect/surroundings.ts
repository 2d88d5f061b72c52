import type { Corpus, Statement } from "./corpus";
import type { Matches } from "./matches";
import type { Stretch } from "./places";

/** The statements, with all that a chain of matches leads to, and so with all that share a group with them. */
export function withAllMatches(statements: Iterable<Statement | undefined>, ...all: Matches[]): Set<Statement> {
  const found = new Set<Statement>();
  for (const statement of statements) if (statement) found.add(statement);
  for (const statement of found) {
    for (const matches of all) for (const { other } of matches.of(statement)) found.add(other);
  }
  return found;
}

/** The runs that hold any of the statements. No passage leaves its run, so these have all that the statements are in. */
export function runsWith(statements: ReadonlySet<Statement>, corpus: Corpus): Stretch[] {
  const runs: Stretch[] = [];
  for (const { page, index: at } of corpus.placesOf(statements)) {
    const last = runs.at(-1);
    if (last?.page === page && at < last.index + last.length) continue;
    const { sentences } = page.text;
    const { run } = sentences[at]!;
    let [index, end] = [at, at + 1];
    while (sentences[index - 1]?.run === run) index--;
    while (sentences[end]?.run === run) end++;
    runs.push({ page, index, length: end - index });
  }
  return runs;
}
