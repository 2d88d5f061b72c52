import { conflict } from "./conflict";
import { drift } from "./drift";
import type { Kind } from "./finding";
import { overlap } from "./overlap";
import { exact, paraphrase } from "./repetition";
import type { Rule } from "./rule";
import { stale } from "./stale";

/** The most urgent first. The defaults, the reports and the editor all take their kinds and their order from here. */
export const RULES: Readonly<Record<Kind, Rule>> = { stale, drift, conflict, paraphrase, exact, overlap };

export const KINDS = Object.keys(RULES) as readonly Kind[];

export function byKind<Value>(valueOf: (rule: Rule) => Value): Record<Kind, Value> {
  return Object.fromEntries(KINDS.map((kind) => [kind, valueOf(RULES[kind])])) as Record<Kind, Value>;
}
