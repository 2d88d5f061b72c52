import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { editionsOf } from "../../server/src/site";

const ROOT = resolve("/repository");

function editions(pages: string, settings: Record<string, string> = {}) {
  const texts = new Map(Object.entries(settings).map(([name, text]) => [join(ROOT, name), text]));
  const files = { exists: (path) => texts.has(path), read: (path) => texts.get(path) };
  return editionsOf(ROOT, pages.split(" "), files).map(({ path, kind }) => `${kind} ${path}`);
}

it.each([
  ["docs/v1/a.md docs/v2/b.md docs/v10/a.md", ["version docs/v1", "version docs/v2"]],
  ["1.9/a.md 1.10/a.md", ["version 1.9"]],
  ["docs/latest/a.md docs/2.x/a.md docs/dev/setup.md", ["version docs/2.x"]],
  ["docs/a.md docs/v1/a.md", ["version docs/v1"]],
  ["docs/a.md versions/1.0/a.md versions/2.0/a.md", ["version versions/1.0", "version versions/2.0"]],
  ["en/Start.md de/Anfang.md pt-BR/a.md", ["translation de", "translation pt-BR"]],
  ["docs/index.md docs/zh/index.md", ["translation docs/zh"]],
  ["docs/a.md docs/en/a.md", ["translation docs/en"]],
  ["a.md translations/it/b.md", ["translation translations/it"]],
  ["README.md README_ja.md a.en.md a.fr.md", ["translation README_ja.md", "translation a.fr.md"]],
  ["v1/en/a.md v1/de/a.md v2/en/a.md", ["version v1", "translation v1/de"]],
])("finds the editions of %s", (pages, expected) => {
  expect(editions(pages)).toEqual(expected);
});

it.each([
  ["years", "blog/2023/a.md blog/2024/a.md"],
  ["chapters", "book/1.1/index.md book/1.2/index.md"],
  ["departments", "index.md it/index.md it/onboarding.md hr/index.md hr/onboarding.md"],
  ["programming languages", "sdk/go/a.md sdk/ts/a.md sdk/cs/a.md"],
  ["one version", "api/v1/a.md guide/a.md"],
  ["one language", "docs/en/a.md README.md"],
  ["words", "user.md user-id.md dev/a.md main/a.md"],
])("takes %s for no edition", (_name, pages) => {
  expect(editions(pages)).toEqual([]);
});

it("reads a Docusaurus site", () => {
  const translated = "site/i18n/de/docusaurus-plugin-content-docs";
  const pages = `site/versioned_docs/version-bear/a.md site/versioned_docs/version-ant/a.md ${translated}/version-ant/a.md`;
  const rest = [
    "translation site/i18n/de",
    `snapshot ${translated}/version-ant`,
    "snapshot site/versioned_docs/version-ant",
  ];
  expect(editions(`docs/a.md ${pages}`)).toEqual([...rest, "snapshot site/versioned_docs/version-bear"]);
  const settings = {
    "site/versions.json": '["bear", "ant"]',
    "site/docusaurus.config.js": "includeCurrentVersion: false",
  };
  expect(editions(pages, settings)).toEqual(rest);
});

it("reads Hugo's languages and Antora's versions", () => {
  const hugo =
    'defaultContentLanguage = "de"\n[languages.de]\ncontentDir = "content/deutsch"\n[languages.en]\ncontentDir = "content/english"';
  expect(editions("content/deutsch/a.md content/english/b.md", { "hugo.toml": hugo })).toEqual([
    "translation content/english",
  ]);
  const antora = {
    "old/antora.yml": "name: a\nversion: '1.0'",
    "new/antora.yml": "name: a\nversion: '2.0'",
    "b/antora.yml": "name: b\nversion: '0.1'",
  };
  const pages = ["old", "new", "b"].map((folder) => `${folder}/modules/ROOT/pages/a.adoc`).join(" ");
  expect(editions(pages, antora)).toEqual(["version old/modules"]);
});
