import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const CORE = ["prose", "text", "model", "index", "passages", "rules", "report"];
/** Which folders of server/src each folder may import. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  prose: [],
  text: ["prose"],
  model: [],
  site: ["prose"],
  edits: ["prose", "text", "site", "rules"],
  index: CORE.slice(0, 3),
  passages: CORE.slice(0, 4),
  rules: CORE.slice(0, 5),
  report: CORE.slice(0, 6),
  train: ["model"],
  io: [...CORE, "site"],
  engine: [...CORE, "io"],
  tuning: [...CORE, "train", "io", "engine"],
  lsp: [...CORE, "site", "edits", "io", "engine", "tuning"],
  cli: [...CORE, "site", "edits", "io", "engine", "tuning"],
};
const WITHOUT_IO = [...CORE, "site", "edits", "train"];

function importRules(layer) {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== layer && !MAY_IMPORT[layer].includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join("|")}|client)/`, message: `${layer}/ may not import this layer.` },
    { regex: "^vscode$", message: "Only client/ knows VS Code." },
    { regex: "^(node:)?(https?|http2|net|tls|dgram|dns)$", message: "The product makes no network call." },
  ];
  if (layer !== "lsp") patterns.push({ regex: "^vscode-", message: "Only lsp/ knows LSP." });
  if (layer !== "train") patterns.push({ regex: "^@tensorflow/", message: "Only train/ loads TensorFlow.js." });
  if (WITHOUT_IO.includes(layer)) {
    patterns.push({ regex: "^(node:)?(fs|child_process|worker_threads|os)(/|$)", message: `${layer}/ does no I/O.` });
  }
  return { files: [`server/src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  globalIgnores(["dist", ".tools", ".vscode-test", "**/*.generated.ts"]),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: globals.node },
    // Numeric loops index arrays whose bounds the loop already holds.
    rules: { "@typescript-eslint/no-non-null-assertion": "off", eqeqeq: "error" },
  },
  {
    files: ["{client/src,server/src,models/recipe,bench,scripts}/**/*.{ts,mts}"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  Object.keys(MAY_IMPORT).map(importRules),
  {
    files: ["client/src/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/server/(?!src/lsp/protocol$)", message: "The client shares only the protocol." }] },
      ],
    },
  },
);
