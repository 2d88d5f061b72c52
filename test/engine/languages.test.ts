import { expect, test } from "vitest";
import { compare } from "../../server/src/engine";
import { differingWords } from "../../server/src/text";
import { check, findingsOf, folderWith, open, write } from "../support/docs";

const pages = (...texts: string[]) => texts.map((text, at) => `--- ${"abc"[at]}.md\n${text}\n`).join("");
const GERMAN = "Der Dienst löscht alte Sicherungen nach dreißig Tagen automatisch vom zentralen Server der Abteilung.";
const CHINESE = "如果你想修改默认端口，可以在启动服务之前编辑安装目录下的配置文件。";
const JAPANESE = "設定ファイルを編集したら、変更を反映するために必ずエージェントを再起動します。";
const RUSSIAN = "После изменения файла настроек агент нужно перезапустить на каждом сервере кластера вручную.";

test.each([
  [GERMAN, "löscht", "entfernt"],
  [CHINESE, "修改", "更改"],
  [JAPANESE, "編集", "修正"],
  [RUSSIAN, "нужно", "надо"],
])("%s matches its near copy, and the words that differ are marked", async (text, word, other) => {
  const copy = text.replace(word, other);
  const workspace = await open(folderWith(pages(text, copy)));
  expect((await workspace.analyse()).findings).toMatchObject([
    { kind: "paraphrase", nearVerbatim: true, quiet: false },
  ]);
  const marked = [differingWords(text, copy), workspace.model.explain(text, copy).a.filter(({ differs }) => differs)];
  for (const spans of marked) expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([word]);
});

test.each([
  [GERMAN, GERMAN.replace("automatisch", "nicht automatisch")],
  [CHINESE, CHINESE.replace("可以", "不可以")],
  [GERMAN.replace("löscht", "aktiviert"), GERMAN.replace("löscht", "deaktiviert")],
  [JAPANESE, JAPANESE.replace("します", "しません")],
  [CHINESE.replace("端口", "端口8080"), CHINESE.replace("端口", "端口9090")],
  ["Klicke oben rechts auf Speichern im Dialogfenster.", "Klicke unten links auf Abbrechen im Hauptfenster."],
])("%s is no copy of %s", async (one, other) => {
  expect(await check(pages(one, other))).toEqual([]);
});

test("no network judges another language, whoever asks", async () => {
  const { model } = await open(folderWith(""));
  const scoreFor = (other: string) => compare(model, GERMAN, other).score;
  expect(scoreFor("Die Anmeldung wird nach drei falschen Versuchen für zehn Minuten gesperrt.")).toBe(0);
  expect(scoreFor(GERMAN.replace("löscht", "entfernt"))).toBeGreaterThan(0.85);
});

test("a near copy that misses a change is stale", async () => {
  const [before, after] = ["30", "90"].map((days) => GERMAN.replace("dreißig", days));
  const root = folderWith(pages(before, before.replace("löscht", "entfernt")));
  const workspace = await open(root);
  workspace.setReference(write(root, "a.md", after), before);
  expect(await findingsOf(workspace)).toEqual(["stale a.md:1 b.md:1"]);
});

test("a lead-in is quiet", async () => {
  expect(await check(pages(...Array(2).fill(CHINESE.replace("。", "："))))).toEqual(["quiet exact a.md:1 b.md:1"]);
});
