import { expect, test } from "vitest";
import { sectionsHtml } from "../../client/src/sections/page";
import { ONLY_A, PAGE_A, PAGE_B } from "../support/sections";
import { startEditor } from "./editor";

test("a pair of sections leads the duplicates with its findings, and its view follows edits", async () => {
  const other = "Snapshots share unchanged blocks, which keeps the repository small.";
  const editor = await startEditor({ "a.md": PAGE_A, "b.md": PAGE_B, "c.md": other, "d.md": other });
  await editor.open("a.md");
  await editor.ready();
  const [pair, ...rest] = await editor.duplicates();
  expect(pair.sections.summary).toBe("4 of the 5 statements here are also there");
  expect(pair.duplicates.filter(({ kind }) => kind === "exact")).toHaveLength(3);
  expect(rest).toMatchObject([{ files: [{ path: "c.md" }, { path: "d.md" }] }]);

  const { sides } = pair.sections;
  const view = () => editor.request("sayonce/sections", { sides, closely: true });
  const onlyLeft = async () => (await view()).rows.filter(({ a }) => a?.isOwn).map(({ a }) => a.range);
  expect(await onlyLeft()).toEqual([editor.rangeOf("a.md", ONLY_A)]);

  expect((await view()).sides[0].range).toEqual(editor.rangeOf("a.md", PAGE_A.split("## Running")[1].trim()));
  expect(await editor.request("sayonce/sectionLink", { sides })).toBe("[Operations](b.md#operations)");

  const code = "Put `<img src=x>` into the page.";
  await editor.replace("a.md", ONLY_A, code);
  await expect.poll(async () => sectionsHtml(sides, await view(), true)).toContain("<code>&#60;img src=x&#62;</code>");
  await editor.replace("a.md", "## Running", "");
  await expect.poll(async () => (await view()).sides[0]).toBeNull();
});
