import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../support/docs";

test("the walkthrough's example is reported when a writer tries it", async () => {
  const [a, b] = readFileSync("media/walkthrough/find.md", "utf8").match(/(?<=^> ).+/gm);
  expect(await check(`--- a.md\n${a}\n--- b.md\n${b}\n`)).toEqual(["paraphrase a.md:1 b.md:1"]);
});
