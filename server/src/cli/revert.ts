import type { Command } from "commander";
import { revert } from "../tuning";
import { findRoot } from "../io/files";
import { print } from "./output";

async function run(): Promise<void> {
  const model = await revert(await findRoot("."));
  print([`The ${model} model is in use again. The one that it replaces is in .sayonce/model.reverted.`]);
}

export function registerRevert(program: Command): void {
  program.command("revert").description("go back to the model in use before the last fine-tuning").action(run);
}
