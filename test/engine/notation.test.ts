import { expect, test } from "vitest";
import { firstIdentityOf, formerIdentityOf, identityOf, readProse } from "../../server/src/prose";
import { check } from "../support/docs";

const STRUCK = "The legacy exporter is ~~not~~ supported on the hosted plan.";
const POWER = "A single partition can hold up to 2<sup>32</sup> records in total.";
const plain = (source: string) => source.replace(/~~|<.+?>/g, "");
const pages = (a: string, b: string) => `--- a.md\n${a}\n--- b.md\n${b}\n`;

test.each([STRUCK, POWER, "~~The legacy exporter is supported on the hosted plan.~~"])(
  "%s is no copy of its plain words",
  async (source) => {
    expect((await check(pages(source, plain(source)))).join()).not.toMatch(/exact|paraphrase|overlap/);
  },
);

const click = (icon: string) => `Click the ${icon} button in the toolbar to delete the draft and its history.`;

test.each([
  ["md", "![Trash](trash.png)", "![Trash](save.png)", "![Bin](../images/trash.png)"],
  ["md", '<img src="trash.svg">', '<img src="save.svg">', "![](trash.svg)"],
  ["adoc", "icon:trash[]", "icon:save[]", "image:icons/trash.png[Bin]"],
])("an icon in a sentence is one of its words: %s, %s", async (format, icon, other, same) => {
  const beside = (twin: string) => check(`--- a.${format}\n${click(icon)}\n--- b.${format}\n${click(twin)}`);
  expect((await beside(other)).join()).not.toMatch(/exact|paraphrase|overlap/);
  expect((await beside(same)).join()).toContain("exact");
});

test.each([
  [click("![](a.png)"), click("").replace("  ", " ")],
  ["To delete the draft, click ![](a.png).", "To delete the draft, click ."],
  ["Click Delete (![](a.png)) or ![](b.png)Undo.", "Click Delete () or Undo."],
])("%s has the former identity that the first release gave it", (source, former) => {
  const [{ text }] = readProse(source, "markdown").sentences;
  expect([firstIdentityOf(text), formerIdentityOf(identityOf(text))]).toEqual([identityOf(former), identityOf(former)]);
});

test("what the first release stored of such sentences still applies", async () => {
  const baseline = {
    version: 1,
    normalisation: 1,
    paths: ["."],
    generated: [],
    repeated: [{ text: plain(POWER), count: 2 }],
    others: [],
  };
  const kept = { version: 1, repetitions: [[plain(STRUCK)]] };
  const other = "No shard ever takes more rows than about four billion.";
  expect(await check(pages(POWER, POWER))).toEqual(["exact a.md:1 b.md:1"]);
  expect(await check(`${pages(POWER, POWER)}--- .sayonce/baseline.json\n${JSON.stringify(baseline)}`)).toEqual([
    "quiet exact a.md:1 b.md:1",
  ]);
  expect(await check(`${pages(STRUCK, STRUCK)}--- .sayonce/kept.json\n${JSON.stringify(kept)}`)).toEqual([
    "quiet exact a.md:1 b.md:1",
  ]);
  expect(
    await check(`${pages(POWER, other)}--- .sayonce/labels.pairs\na\tb\tlabel\n${plain(POWER)}\t${other}\tsame\n`),
  ).toEqual(["paraphrase a.md:1 b.md:1"]);
});
