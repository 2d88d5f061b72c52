#!/usr/bin/env node
import { Command } from "commander";
import { description, version } from "../../../package.json";
import { boundHeap } from "../heap";
import { registerCheck } from "./check";
import { registerCompare } from "./compare";
import { registerEval } from "./eval";
import { guardProcess, reportFailure } from "./exit";
import { registerExtract } from "./extract";
import { registerKeep } from "./keep";
import { registerLabel } from "./label";
import { registerLsp } from "./lsp";
import { withExamples } from "./options";
import { warn } from "./output";
import { registerRevert } from "./revert";
import { registerScore } from "./score";
import { registerSearch } from "./search";
import { registerTrain } from "./train";

// Commands inherit these settings, so they come first.
const program = new Command("sayonce")
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text) => warn(text.replace(/^error: |\n$/g, "").replaceAll("\n", " ")) });

registerCheck(program);
registerKeep(program);
registerLabel(program);
registerExtract(program);
registerCompare(program);
registerSearch(program);
registerLsp(program);
registerScore(program);
registerEval(program);
registerTrain(program);
registerRevert(program);

withExamples(program, {
  "Find the repetition in a folder of docs": "sayonce check docs",
  "Accept it, so that later runs fail only on something new": "sayonce check docs --update-baseline",
  "Find the copies that your edits have left behind": "sayonce check --since HEAD",
  "See a command's options": "sayonce check --help",
});

boundHeap();
guardProcess();
program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
