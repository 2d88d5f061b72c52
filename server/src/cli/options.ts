import { InvalidArgumentError, Option, type Command } from "commander";
import { loadModelFor } from "../engine/settings";
import type { Model } from "../model/types";
import { findRoot } from "../io/files";
import { holdsModel, ownModelDirectory } from "../io/modelStore";
import { warn } from "./output";

/** What `modelOption` and `formatOption` give an action. */
export interface CommonOptions {
  readonly model?: string;
  readonly format: "text" | "json";
}

export function modelOption(): Option {
  return new Option("--model <dir>", "the model's folder (default: the root's .sayonce/model, else the shipped model)");
}

export function formatOption(formats: readonly string[] = ["text", "json"]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default("text");
}

export function warnIfOutdated({ isOutdated }: Model): void {
  if (isOutdated) warn('The fine-tuned model was made from an older one than now ships. "sayonce train" renews it.');
}

/** The model that `--model` names, else that of the root of `path`, else the working directory's: pairs can lie anywhere. */
export async function modelFor({ model }: Pick<CommonOptions, "model">, path: string): Promise<Model> {
  const root = await findRoot(path);
  const loaded = await loadModelFor(holdsModel(ownModelDirectory(root)) ? root : await findRoot("."), model);
  warnIfOutdated(loaded.model);
  return loaded.model;
}

/** A parser for an option's value. */
export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** Ends the command's help with command lines, each after the comment that says what it does. */
export function withExamples(command: Command, examples: Readonly<Record<string, string>>): Command {
  const lines = Object.entries(examples).map(([purpose, line]) => `  # ${purpose}\n  ${line}`);
  return command.addHelpText("after", `\nExamples:\n${lines.join("\n\n")}`);
}
