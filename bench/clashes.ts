// Counts the labelled pairs whose words clash. Many `conflict` pairs should, and few `same` pairs.
// Usage: npm run bench:clashes -- [TABLE...]
import { readLabelled } from "../models/recipe/data";
import { differenceOf } from "../server/src/text";

const DEVELOPMENT_TABLES = ["edits-dev", "written-dev", "found-dev"];
const LABELS = ["conflict", "parallel", "same"];

const tables = process.argv.length > 2 ? process.argv.slice(2) : DEVELOPMENT_TABLES;
console.log(`| Table | ${LABELS.map((label) => `\`${label}\``).join(" | ")} |\n| --- | ---: | ---: | ---: |`);
for (const table of tables) {
  const rows = readLabelled(table);
  const cells = LABELS.map((label) => {
    const own = rows.filter((row) => row.label === label);
    return `${own.filter(({ a, b }) => differenceOf(a, b).clashes).length} of ${own.length}`;
  });
  console.log(`| ${table} | ${cells.join(" | ")} |`);
}
