import { expect, test } from "vitest";
import { comparisonPage } from "../../client/src/compare/page";
import { excerpt, inert } from "../../client/src/text";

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
  const rows = [
    { a: sentence, b: sentence, verdict: { label: "different", confidence: 1, basis: "model" } },
    { b: sentence },
  ];
  const page = comparisonPage({ a: side, b: side, result: { model: MARKUP, rows, canLabel: true } }, ASSETS);
  expect(page).toContain("&#60;img");
  expect(page).not.toMatch(/<img|<a /);
  expect(page).toMatch(/content="default-src 'none'; style-src https:\/\/assets.test; script-src 'nonce-[^']+';/);
});

test("document text makes no link or icon in a notification or a pick list", () => {
  expect(inert("[a](command:b) $(zap)")).not.toMatch(/\]\(|\$\(/);
});

test("the panel shows the pair's label, and first the row that says a sentence", () => {
  const sentence = (text, line) => ({ text, words: [], range: { start: { line } } });
  const verdict = { label: "same", confidence: 1, basis: "label", labelled: "same" };
  const rows = [{ b: sentence("Other.", 2) }, { a: sentence("Mine.", 0), b: sentence("Theirs.", 6), verdict }];
  const side = { name: "a.md", passage: { text: "" } };
  const page = comparisonPage({ a: side, b: side, result: { model: "", rows, canLabel: true } }, ASSETS);
  expect(page).toMatch(/<h1>Said in other words at line 7<[^]*your label[^]*Theirs[^]*Other/);
  expect(page.match(/data-label="[\w-]+" aria-pressed="true"/g)).toEqual(['data-label="same" aria-pressed="true"']);
});

test("a long hit starts where its matches are", () => {
  const text = "When all is said and done, and after much thought about it, the old backups are removed.";
  const at = (word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length });
  expect(excerpt(text, [at("backups"), at("removed")], 40)).toBe("…the old backups are removed.");
  expect(excerpt(text, [at("said")], 40)).toBe(text);
});
