// Prints the tables of docs/accuracy.md, which has the method.
// Usage: npm run bench:accuracy -- [sites] [pairs] [attention] [--dev] [--model DIR]
import { parseArgs } from "node:util";
import { loadModel } from "../../server/src/io/modelStore";
import { reportOnAttention } from "./attention";
import { reportOnPairs } from "./pairs";
import { reportOnSites } from "./sites";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { dev: { type: "boolean" }, model: { type: "string" } },
    allowPositionals: true,
  });
  const split = values.dev ? "dev" : "test";
  const model = await loadModel(values.model);
  const parts: Record<string, () => string | Promise<string>> = {
    sites: () => reportOnSites(values.model, split),
    pairs: () => reportOnPairs(model, split),
    attention: () => reportOnAttention(model, split),
  };
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
    const part = parts[name];
    if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(parts).join(", ")}.`);
    console.log(`## ${name}, ${split} split, ${model.id}\n\n${await part()}\n`);
  }
}

void main();
