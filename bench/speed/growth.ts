// A cold check of very many sentences.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../models/recipe/data";
import { groupBy } from "../../server/src/collections";
import { check, rowsFor, tableOf } from "./measure";
import type { Build, Stage } from "./stage";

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
  const all: string[][] = [];
  for (let count = 0; count < wanted; count += all.at(-1)!.length) {
    const words = pages[all.length % pages.length]!.map((text) => text.split(" "));
    const spliced = words.map((own, index) => {
      const next = words[(index + 1) % words.length]!;
      return [...own.slice(0, own.length >> 1), ...next.slice(next.length >> 1)].join(" ");
    });
    all.push(pages[all.length] ?? spliced);
  }
  return all;
}

/** With these kinds off, every candidate is still judged, and the verifier is asked only about drift. */
function withoutVerifier({ folder }: Build): string {
  const schema = readFileSync(join(folder, "schemas/sayonce.schema.json"), "utf8");
  const known = ["paraphrase", "overlap", "conflict"].filter((kind) => schema.includes(`"${kind}"`));
  return JSON.stringify({ severity: Object.fromEntries(known.map((kind) => [kind, "off"])) });
}

export function reportOnGrowth(stage: Stage): string {
  // A tenth over, since a sentence with no final stop joins the next.
  const pages = filledUp(realPages(), 1.1 * stage.sentences);
  const folder = join(stage.scratch, "growth");
  pages.forEach((sentences, at) => {
    const part = join(folder, `part${Math.floor(at / PAGES_PER_FOLDER)}`);
    mkdirSync(part, { recursive: true });
    const text = sentences.map((sentence, index) => sentence + ((index + 1) % SENTENCES_PER_PARAGRAPH ? " " : "\n\n"));
    writeFileSync(join(part, `page${at}.md`), text.join(""));
  });
  const costs = stage.builds.map((build) => {
    writeFileSync(join(folder, ".sayonce.json"), withoutVerifier(build));
    return check(stage, build, folder, "--format", "json", "--no-cache");
  });
  rmSync(folder, { recursive: true });
  const { stats } = JSON.parse(costs[0]!.output) as { stats: { sentences: number } };
  return tableOf(stage, rowsFor(`A cold check of ${stats.sentences} sentences, the verifier aside`, costs));
}
