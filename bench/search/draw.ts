// Prints sentences drawn at random from a site, for someone to write queries from.
// Usage: npx tsx bench/search/draw.ts FOLDER COUNT
import { Site } from "../../models/recipe/sites";
import { countWords } from "../../server/src/prose";
import { Random } from "../../server/src/train/random";

const MIN_WORDS = 5;

async function main(root: string, count: number): Promise<void> {
  const documents = [...(await Site.read(root)).pages.values()].map((page) => page.document());
  const places = documents.flatMap((document) =>
    document.sentences.filter(({ text }) => countWords(text) >= MIN_WORDS).map((sentence) => ({ document, sentence })),
  );
  for (const { document, sentence } of new Random(19).shuffled(places).slice(0, count)) {
    const { line, character } = document.positionAt(sentence.start);
    const heading = document.sections[sentence.section]?.title ?? "";
    console.log([`${document.file}:${line + 1}:${character + 1}`, heading, sentence.text].join("\t"));
  }
}

void main(process.argv[2]!, Number(process.argv[3]));
