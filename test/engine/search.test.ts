import { join } from "node:path";
import { expect, test } from "vitest";
import { isRelevant } from "../../server/src/report/headline";
import { folderWith, open, S, S_REWORDED, T, U, V, W } from "../support/docs";

test("the likeliest match comes first, with its place", async () => {
  const workspace = await open(folderWith(`--- a.md\n${T} ${U}\n--- b.md\n${V}\n\n${S}`));
  expect(await workspace.search(S)).toEqual([]);
  await workspace.index();
  const hits = await workspace.search(S_REWORDED, { limit: 2 });
  expect(hits).toHaveLength(2);
  expect(hits[0]).toMatchObject({ file: join(workspace.root, "b.md"), text: S, label: "same" });
  expect(hits[0].range.start).toEqual({ line: 2, character: 0 });
});

test("a selection finds its copies but not itself", async () => {
  const workspace = await open(folderWith(`--- a.md\n${S}\n\n${S}`));
  const [own, copy] = (await workspace.analyse()).findings[0].occurrences;
  expect(await workspace.search(S, { except: own })).toMatchObject([{ range: copy.range, score: 1 }]);
});

test("a blank text finds nothing", async () => {
  const workspace = await open(folderWith(`--- a.md\n${S}`));
  await workspace.index();
  expect(await workspace.search(" \n")).toEqual([]);
});

const SITE = `--- guide.md
  # Guide

  ## Rate limits

  A client may send 100 requests a minute. Further requests get the status 429.

  ## Storage

  ${T} ${V}

  Use SSDs.

  ${W}
  --- agent.rst
  ============
  Running jobs
  ============

  ${U}

  ${S}`;

async function site(fixture = SITE) {
  const workspace = await open(folderWith(fixture));
  await workspace.index();
  return workspace;
}

test.each([
  ["We delete old backups after a month.", T],
  ["How long are backups kept?", T],
  ["password salt", V],
  ["429", "Further requests get the status 429."],
  ["scheduling", U],
  ["assignment", U],
  ["SSD", "Use SSDs."],
  ["rate limit", "Rate limits"],
  ["Running jobs", "Running jobs"],
])("%s finds its place as a hit, with the figures in order", async (query, text) => {
  const hits = await (await site()).search(query);
  expect(hits[0].text).toBe(text);
  expect(isRelevant(hits[0])).toBe(true);
  const figures = hits.map(({ relevance }) => relevance);
  expect(figures).toEqual(figures.toSorted((a, b) => b - a));
});

test.each(["How do I bake sourdough bread?", "quarterly tax return", "qwxz zzkv", "Пароли хранятся в открытом виде."])(
  "nothing is relevant to %s",
  async (query) => {
    const workspace = await site(`${SITE}\n--- ru.md\nРезервные копии удаляются через тридцать дней.`);
    expect((await workspace.search(query)).filter(isRelevant)).toEqual([]);
  },
);

test("a question of how long is answered by a duration, not by the word", async () => {
  const answer = "Backups are kept for thirty days and then removed.";
  const workspace = await site(`${SITE.replace(T, answer)}\n--- faq.md\nThe first backup can take a long time.`);
  expect((await workspace.search("How long do backups last?"))[0].text).toBe(answer);
});

test("another language is found by its words", async () => {
  const sentence = "Резервные копии удаляются через тридцать дней.";
  const [hit] = await (await site(`${SITE}\n--- ru.md\n${sentence}`)).search("резервные копии");
  expect([hit.text, isRelevant(hit)]).toEqual([sentence, true]);
});

test("a hit names the words that answer to the query", async () => {
  const [{ matches, text }] = await (await site()).search("password salt");
  expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(["Passwords", "salt"]);
});

test("copies are listed once, unless they say what was typed", async () => {
  const workspace = await site(`--- a.md\n${T}\n--- b.md\n${T}\n--- c.md\n${U}`);
  const count = async (query) => (await workspace.search(query)).filter(({ text }) => text === T).length;
  expect([await count("backups"), await count(T.replace("removed", "deleted"))]).toEqual([1, 2]);
});

test("a paragraph is set against a paragraph, or against as many items", async () => {
  const workspace = await site(`--- a.md\n${W}\n\n${U} ${S}\n--- b.md\n- ${T}\n- ${V}\n\n# Next`);
  const passageFor = async (query) => {
    const [{ file, passage }] = await workspace.search(query);
    const { source, offsetAt } = workspace.document(file);
    return source.slice(offsetAt(passage.start), offsetAt(passage.end));
  };
  expect(await passageFor(`${U} ${S_REWORDED}`)).toBe(`${U} ${S}`);
  expect(await passageFor(`Passwords get a salt. ${V}`)).toBe(`${T}\n- ${V}`);
});

test("search follows edits, and one that comes meanwhile does no harm", async () => {
  const workspace = await site();
  const file = join(workspace.root, "guide.md");
  const searching = workspace.search("password salt");
  workspace.setBuffer(file, "Pepper, not salt.");
  await Promise.all([searching, workspace.index()]);
  const texts = (await workspace.search("password salt")).map(({ text }) => text);
  expect(texts[0]).toBe("Pepper, not salt.");
  expect(texts).not.toContain(V);
});

test("a notebook's heading is found, with its cell", async () => {
  const cell = (source) => ({ cell_type: "markdown", metadata: {}, source });
  const notebook = JSON.stringify({ nbformat: 4, metadata: {}, cells: [cell(U), cell(`## Rate limits\n\n${T}`)] });
  const [hit] = await (await site(`--- a.ipynb\n${notebook}`)).search("rate limits");
  expect(hit).toMatchObject({ isHeading: true, text: "Rate limits", sentences: [{ cell: 2 }] });
});
