// Writes the pairs that were labelled in place, with all that the verifier and the ranker read of them.
// Usage: tsx models/recipe/inPlace.ts WORK_DIR
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../server/src/collections";
import { textAt } from "../../server/src/index/places";
import { readModel, shippedModelDirectory } from "../../server/src/io/modelStore";
import { KernelModel } from "../../server/src/model/kernelModel";
import { inputsOf } from "../../server/src/model/ranker";
import type { Verdict } from "../../server/src/model/types";
import { FEATURE_NAMES, featuresOf, type Copy } from "../../server/src/rules/features";
import { inContext, leansBack } from "../../server/src/rules/sides";
import { Random } from "../../server/src/train/random";
import { readLabelled, readTable, readTableAt } from "./data";
import { cutDown, moveToNotes } from "./notes";
import { Site, unpack } from "./sites";

type Row = Record<"source" | "label" | "stock" | "worth" | `${"file" | "middle"}_${"a" | "b"}`, string>;

const PLANTED_SHARE = 0.1;

function inputsFor([a, b]: readonly Copy[], verdict: Verdict): number[] {
  return [...featuresOf(a!, b!), ...inputsOf(verdict)].map((input) => Number(input.toFixed(4)));
}

/** Nothing if the pair did not survive the move. */
function inNote(moved: readonly Copy[], verdict: Verdict, worth: boolean): { inputs: number[]; worth: number }[] {
  return moved.length > 0 ? [{ inputs: inputsFor(moved, verdict), worth: Number(worth) }] : [];
}

function judge([a, b]: readonly Copy[], model: KernelModel): Verdict {
  const isCopy = a!.page.statementAt(a!.index) === b!.page.statementAt(b!.index);
  return model.judge([[textAt(a!), textAt(isCopy ? a! : b!)]])[0]!;
}

/** In a note of a few lines, no repeated statement is a passing remark. */
function isWorthInNotes({ label, stock, worth }: Row): boolean {
  return worth === "1" || (stock === "0" && (label === "same" || label === "overlap"));
}

async function main(work: string): Promise<void> {
  const model = new KernelModel((await readModel(shippedModelDirectory())).stored);
  const tables: Record<string, Row[]> = {
    "in-place": readTableAt("models/recipe/labels/in-place.tsv"),
    "copies-dev": readTableAt("models/recipe/labels/copies-dev.tsv"),
    "pool-dev": readTable("labelled/pool-dev"),
  };
  const written = readLabelled("written-train").filter(({ label }) => label === "same");
  const [random, planted] = [new Random(1), [] as object[]];
  const write = (name: string, lines: readonly (object | null)[]): void =>
    writeFileSync(join(work, `${name}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

  for (const [name, table] of Object.entries(tables)) {
    const lines: (object | null)[] = [];
    for (const [source, rows] of groupBy(table, (row) => row.source)) {
      const site = await Site.read(unpack(source, work));
      const pairs = rows.map((row) =>
        [site.at(row.file_a, row.middle_a) ?? [], site.at(row.file_b, row.middle_b) ?? []].flat(),
      );
      const places = pairs.flat();
      const describe = (row: Row, pair: readonly Copy[]): object => {
        const [a, b] = pair.map((place) => ({ ...inContext(place), leans: leansBack(place) }));
        const verdict = judge(pair, model);
        const inputs = inputsFor(pair, verdict);
        const inNotes = [
          ...inNote(moveToNotes(pair, places, site, random), verdict, isWorthInNotes(row)),
          ...inNote(row.file_a === row.file_b ? cutDown(pair, site) : [], verdict, row.worth === "1"),
        ];
        return { a, b, inputs, inNotes, label: row.label, stock: Number(row.stock), worth: Number(row.worth) };
      };
      // Every row keeps its line, by which the verifier's outputs are matched to it.
      pairs.forEach((pair, at) => lines.push(pair.length === 2 ? describe(rows[at]!, pair) : null));

      // The labels were drawn by the judge's score, so they lack the heavy rewordings that the gate must let through.
      for (const { a, b } of name === "in-place"
        ? random.shuffled(written).slice(0, PLANTED_SHARE * rows.length)
        : []) {
        const pair = [a, b].map((text) => site.withText(random.pick(places), text));
        const [verdict, moved] = [judge(pair, model), moveToNotes(pair, places, site, random)];
        const inNotes = inNote(moved, verdict, true);
        planted.push({
          a: { text: a },
          b: { text: b },
          inputs: inputsFor(pair, verdict),
          inNotes,
          label: "same",
          worth: 1,
        });
      }
    }
    write(name, lines);
  }
  write("planted", planted);
  writeFileSync(join(work, "features.json"), JSON.stringify(FEATURE_NAMES));
}

void main(process.argv[2]!);
