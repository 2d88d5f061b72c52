import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { identityOf, readProse } from "../../server/src/prose";
import { carried, S, T, U } from "./fixes";

const change = (was, now, twin, name = "b.md") => carried(was, { "a.md": `«${now}»`, [name]: `«${twin}»` });

test("another icon is never written into a twin as words", () => {
  const click = (icon) => `Click the ![](${icon}.png) button to finish.`;
  expect(change(click("trash"), click("save"), click("trash"))).toMatch(
    /^withheld|^Click the !\[\]\(save.png\) button to/,
  );
  expect(change(click("trash"), click("trash").replace("finish", "leave"), click("trash"))).toBe(
    click("trash").replace("finish", "leave"),
  );
});

describe("the twin keeps its own markup", () => {
  test.each([
    [
      "The [gateway](gw.md) retries 3 times.",
      "The [gateway](gw.md) retries 5 times.",
      "The [gateway](v3/gw.md) retries 3 times.",
      "The [gateway](v3/gw.md) retries 5 times.",
    ],
    [
      "It retries 3 times in 10 seconds.",
      "It retries 5 times in 20 seconds.",
      "It **retries** 3 times[^eu] in *10* seconds.",
      "It **retries** 5 times[^eu] in *20* seconds.",
    ],
    [
      "The plan costs $10 a month.",
      "The plan costs €12 a month.",
      "The plan costs **$10** a month.[^eu]",
      "The plan costs **€12** a month.[^eu]",
    ],
    [
      "The plan costs $10 a month.",
      "The plan costs 12 € a month.",
      "The plan costs $10 a month.",
      "The plan costs 12 € a month.",
    ],
    [
      "Restart the agent now.",
      "Do not restart the agent now.",
      "Restart the [agent](x.md) now:",
      "Do not restart the [agent](x.md) now:",
    ],
    [
      "Restart the agent now.",
      "Restart the agent twice now.",
      "Restart the [agent](x.md) now.",
      "Restart the [agent](x.md) twice now.",
    ],
    ["Do not restart the agent.", "Do restart the agent.", "Do **not**\nrestart the agent.", "Do\nrestart the agent."],
    ["Set `a` to keep it.", "Set `b_c` to keep it.", "Set [`a`](x.md) to keep it.", "Set [`b_c`](x.md) to keep it."],
    ["It’s kept — for 3 days.", "It’s kept — for 5 days.", "It's kept -- for 3 days.", "It's kept -- for 5 days."],
  ])("%s to %s", (was, now, twin, expected) => expect(change(was, now, twin)).toBe(expected));
});

test.each([
  ["b.rst", "Set ``a`` to *keep* it::", "Set ``b`` or ``c`` to *keep* it::"],
  ["b.adoc", "Set `a` to _keep_ it.footnote:[Why.]", "Set `b` or `c` to _keep_ it.footnote:[Why.]"],
])("new words are written in the format of %s", (name, twin, expected) => {
  expect(change("Set `a` to keep it.", "Set `b` or `c` to keep it.", twin, name)).toBe(expected);
});

test("a new link comes along, and works from the twin's folder", () => {
  expect(
    change("Restart it now.", "Restart it, as [the guide](guide.md) says, now.", "Restart it now.", "x/b.md"),
  ).toBe("Restart it, as [the guide](../guide.md) says, now.");
});

test("a link that the writer gave another address gets it too", () => {
  const [was, now] = [1, 2].map((version) => `Read the [guide to version ${version}](v${version}.md) first.`);
  expect(change(was, now, was.replace("first", "*first*"))).toBe(now.replace("first", "*first*"));
});

test("sentences that were split or joined keep the twin's markup", () => {
  const [one, two] = ["Stop it and wait 3 days.", "Stop it. Wait 3 days."];
  const bold = (text) => text.replace("days", "**days**");
  expect([change(one, two, bold(one)), change(two, one, bold(two))]).toEqual([bold(two), bold(one)]);
  expect(change("Stop it and wait 3 days.", "Stop it. Wait 5 days.", "Stop *it* and wait 3 days.")).toBe(
    "Stop *it*. Wait 5 days.",
  );
});

test.each([
  [
    "a link that only the twin has",
    "Restart the agent daily.",
    "Restart daily.",
    "Restart [the agent](x.md) daily.",
    "b.md",
    "link",
  ],
  [
    "the name of a reference",
    "See the old guide now.",
    "See the new guide now.",
    "See the `old guide`_ now.",
    "b.rst",
    "link",
  ],
  [
    "a link that shows its address",
    "Mail a@x.org now.",
    "Mail b@x.org now.",
    "Mail [a@x.org](mailto:a@x.org) now.",
    "b.md",
    "address",
  ],
  ["a link to a version", "Use v1.2 now.", "Use v1.3 now.", "Use [v1.2](/tag/v1.2) now.", "b.md", "address"],
  [
    "a drawn table",
    "Keep it 3 days.",
    "Keep it 10 days.",
    "+-----------------+\n| Keep it 3 days. |\n+-----------------+",
    "b.rst",
    "table",
  ],
])("is withheld where it would break %s", (_what, was, now, twin, name, reason) => {
  expect(change(was, now, twin, name)).toBe(`withheld: ${reason}`);
});

test("an added item is not put between an item and its code", () => {
  const files = (rest) => ({ "a.md": `- ${S}\n- «${T}»\n`, "b.md": `- «${S}»${rest}- ${U}\n` });
  expect(carried("", files("\n"))).toBe(`- ${S}\n- ${T}\n- ${U}\n`);
  expect(carried("", files("\n\n  ```\n  restart\n  ```\n"))).toBe("withheld: leadIn");
});

test("whatever words change, the twin reads as the new sentence and keeps its links", () => {
  const word = fc.constantFrom("agent", "restarts", "daily", "the", "10", "file", "not", "`x`");
  const words = fc.array(word, { minLength: 2, maxLength: 7 });
  const wraps = fc.array(fc.constantFrom("$", "$", "$", "**$**", "[$](x.md)", "$[^1]"), { minLength: 7, maxLength: 7 });
  const sentence = (all) => `Now ${all.join(" ")} ends.`;
  let offered = 0;
  const property = fc.property(words, words, wraps, (was, now, marks) => {
    fc.pre(was.join() !== now.join());
    const twin = sentence(was.map((each, at) => marks[at].replace("$", each)));
    const result = change(sentence(was), sentence(now), twin);
    if (result.startsWith("withheld")) return;
    offered++;
    expect(identityOf(readProse(result, "markdown").sentences[0].text)).toBe(identityOf(sentence(now)));
    for (const kept of ["](x.md)", "[^1]"]) expect(result.split(kept).length).toBe(twin.split(kept).length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(offered).toBeGreaterThan(150);
});
