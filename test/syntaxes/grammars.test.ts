import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const { grammars } = JSON.parse(readFileSync("package.json", "utf8")).contributes;

/** Stands in for VS Code's Markdown grammar, with the scopes that it gives to comments and fences. */
const MARKDOWN = {
  scopeName: "text.html.markdown",
  patterns: [
    { name: "comment.block.html", begin: "<!--", end: "-->" },
    { name: "markup.fenced_code.block.markdown", begin: "^```", end: "^```", patterns: [{ include: "$self" }] },
  ],
};

let registry: Registry;
beforeAll(async () => {
  await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async (scope) => {
      const path = grammars.find(({ scopeName }) => scopeName === scope)?.path;
      return parseRawGrammar(path ? readFileSync(path, "utf8") : JSON.stringify(MARKDOWN), "grammar.json");
    },
    getInjections: (scope) =>
      grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
  });
});

/** The stretches of text that have a scope with this prefix. */
async function scoped(scopeName: string, text: string, prefix: string) {
  const grammar = (await registry.loadGrammar(scopeName))!;
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const matching = tokens.filter(({ scopes }) => scopes.some((scope) => scope.startsWith(prefix)));
    return matching.map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
  });
}

const PAIRS = [
  "a\tb\tlabel\tnote",
  "# A comment",
  "## Up.\tDown.\tsame",
  "# of items is same\tThe same count.\tsame\tby Friday",
  "One.\tTwo.\tnot-same",
  "Three.\tFour.\tFALSE",
  "Five.\tSix.\t0,8",
  "Seven.\tEight.\tsamey",
].join("\n");

test.each([
  ["markup.heading", ["a\tb\tlabel\tnote"]],
  ["comment", ["#", " A comment", "#", "# Up.\tDown.\tsame"]],
  ["string", []],
  ["variable", ["The same count.", "Two.", "Four.", "Six.", "Eight."]],
  ["keyword", ["same"]],
  ["constant.language", ["not-same", "FALSE"]],
  ["constant.numeric", ["0,8"]],
  ["invalid", ["samey"]],
])("a pairs file's %s", async (prefix, expected) => {
  expect(await scoped("text.sayonce-pairs", PAIRS, prefix)).toEqual(expected);
});

test("directives stand out in comments, and nowhere else", async () => {
  const text = [
    "<!-- sayonce-ignore-next: a reason --> <!--sayonce-disable-file-->",
    "<!-- sayonce-disable --> <!-- sayonce-enable --> <!-- sayonce-disabled sayonce-enable-all -->",
    "Prose about sayonce-enable.",
    "```",
    "<!-- sayonce-disable -->",
    "```",
  ].join("\n");
  expect(await scoped(MARKDOWN.scopeName, text, "keyword.control.directive")).toEqual([
    "sayonce-ignore-next",
    "sayonce-disable-file",
    "sayonce-disable",
    "sayonce-enable",
  ]);
});
