import { expect, test } from "vitest";
import { comparisonPage } from "../../client/src/compare/page";
import { inert } from "../../client/src/text";

const MARKUP = `"><img src=x onerror=y><a href="command:z">`;
const ASSETS = {
  source: "https://assets.test",
  style: "https://assets.test/a.css",
  script: "https://assets.test/a.js",
};

test("document text stays text in the panel, which may load nothing but its own style and script", () => {
  const word = { start: 0, end: 20, attention: 1, shade: 3, differs: true, alignedWith: 0 };
  const sentence = { text: MARKUP, words: [word] };
  const side = { name: MARKUP, passage: { text: MARKUP } };
  const rows = [{ a: sentence, b: sentence, verdict: { score: 1, label: "same" } }, { b: sentence }];
  const page = comparisonPage(side, side, { score: 1, label: "same", model: MARKUP, rows, canLabel: true }, ASSETS);
  expect(page).toContain("&#60;img");
  expect(page).not.toMatch(/<img|<a /);
  expect(page).toMatch(/content="default-src 'none'; style-src https:\/\/assets.test; script-src 'nonce-[^']+';/);
});

test("document text makes no link or icon in a notification or a pick list", () => {
  expect(inert("[a](command:b) $(zap)")).not.toMatch(/\]\(|\$\(/);
});
