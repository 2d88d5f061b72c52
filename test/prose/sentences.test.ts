import { describe, expect, it } from "vitest";
import { countWords, identityOf } from "../../server/src/prose";
import { S, T, texts } from "./helpers";

it.each([
  [["Pick a runtime (e.g. Node.js 20.1 or .NET 8) before you open app.config."]],
  [["It stores logs, keys, etc.", S, "Then call the API.", T]],
  [["It stores logs, keys, etc. in one place, i.e. Redis."]],
  [["Ask Dr. Who or J. R. Writer about Fig. 3 in the U.S. office."]],
  [["It is written in C.", "The rest is in Go."]],
  [["Upgrade to v1.2.", "`npm ci` does the rest.", "npm needs no more."]],
  [["Call `a. B` or `c? D` first."]],
  [["Is it on?", "Yes!", 'He said "stop."', "We did."]],
  [['Choose "Why?" and wait... then go on.']],
  [["Wait (is it on? Check first) and go on.", "(It is.", "Truly.)"]],
  [["The ? Operator is short."]],
  [["Name the pod. e.g. the first one."]],
  [["Note:", S]],
])("splits %j", (sentences) => {
  expect(texts(sentences.join(" "))).toEqual(sentences);
});

it("ends a sentence at the end of a lead-in or an item", () => {
  expect(texts("Do this:\n- stop it\n- start it")).toEqual(["Do this:", "stop it", "start it"]);
});

it("ends a sentence at a forced line break, unless the next line continues it", () => {
  expect(texts("Default is five<br>Set it to one  \nor two")).toEqual(["Default is five", "Set it to one or two"]);
});

it("splits and unwraps Japanese", () => {
  expect(texts("設定を変更\nします。再起動します。")).toEqual(["設定を変更します。", "再起動します。"]);
});

describe("identity", () => {
  const identity = (source: string) => identityOf(texts(source)[0]);

  it.each([
    ['Don\'t set the "café" flag.', "don’t **set** the\n“cafe\u0301”&nbsp;[flag](a.md):"],
    ["Set it to 'on' -- always.", 'Set it to "on" — always'],
    ["Set `debug` first.", "SET debug FIRST."],
  ])("is the same for %j and %j", (a, b) => {
    expect(identity(a)).toBe(identity(b));
  });

  it.each([
    ["Call `_exit` to end the process without any clean-up.", "Call `_Exit` to end the process without any clean-up."],
    ["Install {{ server }} first.", "Install {{ client }} first."],
    ["It is on.", "It is on?"],
    ["Run it from `.`", "Run it from `..`"],
  ])("differs for %j and %j", (a, b) => {
    expect(identity(a)).not.toBe(identity(b));
  });
});

it("counts words", () => {
  expect(countWords(S)).toBe(9);
  expect(countWords("Run `npm ci --silent` - now.")).toBe(3);
  expect(countWords("設定ファイルを編集した後でエージェントを再起動してください。")).toBeGreaterThanOrEqual(6);
});
