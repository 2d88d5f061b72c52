// Cold checks of ever more sentences.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../models/recipe/data";
import { groupBy } from "../../server/src/collections";
import { markdownTable } from "../statistics";
import { check, costHeads, shown } from "./measure";
import type { Stage } from "./stage";

const MILLION = 1_000_000;
const SENTENCES_PER_PARAGRAPH = 4;
const PAGES_PER_FOLDER = 200;

function realPages(): string[][] {
  const rows = readTable<{ source: string; file: string; text: string }>("docs/sentences");
  return [...groupBy(rows, ({ source, file }) => `${source} ${file}`).values()].map((page) =>
    page.map(({ text }) => text),
  );
}

/** The data has too few sentences, so the rest join the first half of one to the second half of the next. */
function filledUp(pages: readonly string[][], wanted: number): string[][] {
  const all = [...pages];
  for (let [at, count] = [0, pages.flat().length]; count < wanted; count += all.at(-1).length) {
    const words = pages[at++]!.map((text) => text.split(" "));
    const spliced = words.map((own, index) => {
      const next = words[(index + 1) % words.length]!;
      return [...own.slice(0, own.length >> 1), ...next.slice(next.length >> 1)].join(" ");
    });
    all.push(spliced);
  }
  return all;
}

function rowFor(stage: Stage, pages: readonly string[][]): string[] {
  const folder = join(stage.scratch, "growth");
  pages.forEach((sentences, at) => {
    const part = join(folder, `part${Math.floor(at / PAGES_PER_FOLDER)}`);
    mkdirSync(part, { recursive: true });
    const text = sentences.map((sentence, index) => sentence + ((index + 1) % SENTENCES_PER_PARAGRAPH ? " " : "\n\n"));
    writeFileSync(join(part, `page${at}.md`), text.join(""));
  });
  const costs = stage.builds.map((build) => check(stage, build, folder, "--format", "json", "--no-cache"));
  rmSync(folder, { recursive: true });
  const { stats } = JSON.parse(costs[0]!.output) as { stats: { sentences: number } };
  const row = [String(pages.flat().length), String(stats.sentences), ...costs.flatMap(shown)];
  console.error(row.join(", "));
  return row;
}

export function reportOnGrowth(stage: Stage): string {
  const pages = realPages();
  // A tenth over, since a sentence with no final stop joins the next.
  const sizes = [pages.filter((_, at) => at % 10 === 0), pages, filledUp(pages, 1.1 * MILLION)];
  return markdownTable(
    ["Sentences written", "Read", ...costHeads(stage)],
    sizes.map((size) => rowFor(stage, size)),
  );
}
