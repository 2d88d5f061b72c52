// How often search puts the right place first, beside its peers. README.md has the method.
// Usage: npm run bench:search -- [--dev] [--export FILE] [--choices WORK]
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readTableAt } from "../../models/recipe/data";
import type { Document, SearchHit, Workspace } from "../../server/src/engine/types";
import { identityOf } from "../../server/src/prose";
import { isRelevant } from "../../server/src/report/headline";
import { markdownTable, share } from "../statistics";
import { withWorkspace } from "../workspaces";
import { writeChoices } from "./choices";
import { queriesBySite, rightPlaceFor, type Query, type Spot } from "./queries";

const KINDS = ["sentence", "question", "keywords"] as const;

function spotOf({ file, indexes, isHeading, sentences }: SearchHit, workspace: Workspace): Spot {
  const document = workspace.document(file)!;
  return { document, index: isHeading ? document.sentences.length + sentences[0]!.section : indexes.start };
}

/** What a peer searches. Of those with one `paragraph` or `identity`, only the best counts, as in our own list. */
function unitsOf(document: Document): { spot: Spot; unit: object }[] {
  const { file, sentences, sections } = document;
  const titlesOf = (at: number): string[] => (at < 0 ? [] : [...titlesOf(sections[at]!.parent), sections[at]!.title]);
  return [
    ...sentences.map(({ text, section, block }) => ({
      text,
      headings: titlesOf(section),
      paragraph: `${file}:${block.start}`,
      identity: identityOf(text),
    })),
    ...sections.map(({ title, parent, start }) => ({
      text: title,
      headings: titlesOf(parent),
      paragraph: `${file}#${start}`,
      identity: `${file}#${start}`,
    })),
  ].map((unit, index) => ({ spot: { document, index }, unit }));
}

function exported(workspace: Workspace, queries: readonly Query[]): object {
  const units = [...workspace.documents()].flatMap(unitsOf);
  const asked = queries.map((query) => {
    const isRight = rightPlaceFor(query, workspace.root, (file) => workspace.document(file));
    return { text: query.query, right: units.flatMap(({ spot }, at) => (isRight(spot) ? at : [])) };
  });
  return { units: units.map(({ unit }) => unit), queries: asked };
}

/** A rank of 0 is a miss. */
function rowOf(name: string, ranks: readonly number[], queries: readonly Query[]): string[] {
  const within = (most: number, kind?: string): string => {
    const own = ranks.filter((_, at) => !kind || queries[at]!.kind === kind);
    return `${((100 * own.filter((rank) => rank > 0 && rank <= most).length) / own.length).toFixed(1)}%`;
  };
  return [name, within(1), within(3), within(10), ...KINDS.map((kind) => within(3, kind))];
}

async function measure(split: "dev" | "test", exportTo: string | undefined): Promise<void> {
  const sites = [...queriesBySite(split)];
  const [ranks, forPeers]: [number[], object[]] = [[], []];
  let [shown, told, strangers, refused] = [0, 0, 0, 0];
  for (const [at, [site, queries]] of sites.entries()) {
    await withWorkspace(site, {}, async (workspace) => {
      await workspace.index();
      if (exportTo) forPeers.push(exported(workspace, queries));
      for (const query of queries) {
        const isRight = rightPlaceFor(query, workspace.root, (file) => workspace.document(file));
        const hits = await workspace.search(query.query);
        const first = hits.findIndex((hit) => isRight(spotOf(hit, workspace)));
        ranks.push(first + 1);
        if (first >= 0 && first < 3) [shown, told] = [shown + 1, told + Number(isRelevant(hits[first]!))];
      }
      for (const { query } of sites[(at + 1) % sites.length]![1]) {
        const hits = await workspace.search(query, { limit: 1 });
        [strangers, refused] = [strangers + 1, refused + Number(!hits.some(isRelevant))];
      }
    });
  }
  if (exportTo) writeFileSync(exportTo, JSON.stringify(forPeers));

  const [queries, path] = [sites.flatMap(([, own]) => own), join(__dirname, `ranks-${split}.tsv`)];
  const kept = existsSync(path) ? readTableAt<Record<string, string>>(path) : [];
  const peers = Object.keys(kept[0] ?? {}).map((name) =>
    rowOf(
      name,
      kept.map((row) => Number(row[name])),
      queries,
    ),
  );
  const header = ["", "First", "First 3", "First 10", "Sentences", "Questions", "Keywords"];
  console.log(markdownTable(header, [rowOf("Sayonce", ranks, queries), ...peers]));
  console.log(`\nRight places in the first three that are shown as relevant: ${share(told, shown)}`);
  console.log(`Another site's queries for which nothing is: ${share(refused, strangers)}`);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { dev: { type: "boolean" }, choices: { type: "string" }, export: { type: "string" } },
  });
  if (values.choices) await writeChoices(resolve(values.choices));
  else await measure(values.dev ? "dev" : "test", values.export);
}

void main();
