import { join, resolve } from "node:path";
import { anchorOf, BRACED_ID, type AnchorRules } from "../anchors";
import { pathFrom, relativeUrl, urlAddress } from "../paths";
import { anchored, matchesAny, scriptIn, stringsAt } from "../settings";
import type { Detector } from "../types";

const CONFIGURATIONS = ["config", "config/index"].flatMap((name) =>
  ["ts", "mts", "js", "mjs"].map((extension) => `${name}.${extension}`),
);

/** Every run of ASCII marks, curly quotes and spaces parts two words. */
function slug(text: string): string {
  const words = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .split(/[\s!-/:-@[-`{-~“”‘’]+/);
  return words.filter(Boolean).join("-").replace(/^\d/, "_$&").toLowerCase();
}

export const vitepress: Detector = (home, _file, around) => {
  if (!around.exists(join(home, ".vitepress"))) return undefined;
  const script = scriptIn(around, join(home, ".vitepress"), ...CONFIGURATIONS) ?? "";
  const folder = resolve(home, stringsAt(script, "srcDir")[0] ?? ".");
  const rules: AnchorRules = { slug: /\bslugify\b/.test(script) ? () => "" : slug, explicit: BRACED_ID };
  // Links must then name the rewritten paths.
  const rewrites = /\brewrites\b/.test(script);
  return {
    generator: "vitepress",
    folder,
    publishes: ({ file }) =>
      file.endsWith(".md") &&
      !matchesAny(["\\[*", ...anchored(stringsAt(script, "srcExclude"))], pathFrom(folder, file)),
    addressOf(from, to, title) {
      if (rewrites && from.file !== to.file) return undefined;
      return urlAddress(from, to, relativeUrl(from.file, to.file), title ? anchorOf(to, title, rules) : false);
    },
  };
};
