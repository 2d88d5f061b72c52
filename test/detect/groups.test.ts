import { expect, test } from "vitest";
import { Corpus } from "../../server/src/detect/corpus";
import { Labels } from "../../server/src/rules/decisions";
import { groupsOf } from "../../server/src/detect/groups";
import { matchesOf } from "../../server/src/detect/matches";
import { finish } from "../../server/src/collections";

/** Groups texts by matches such as "p~q", with no model. */
function groups(matches, labels = []) {
  const links = matches.map((match) => match.split("~"));
  const texts = [...new Set([...links.flat(), ...labels.flatMap(({ a, b }) => [a, b])])];
  const corpus = new Corpus(() => false);
  finish(corpus.set("page", { file: "page", sentences: texts.map((text) => ({ text })) }));
  const statements = new Map(finish(corpus.settle()).map((statement) => [statement.text, statement]));
  const pairs = links.map(([a, b], index) => ({
    a: statements.get(a),
    b: statements.get(b),
    judgement: { verdict: { probabilities: { same: 0.99 - index / 100 }, stock: 0 } },
  }));
  const counts = new Map([...statements.values()].map((statement) => [statement, 1]));
  const found = finish(groupsOf(counts, finish(matchesOf(pairs, corpus, new Labels(labels), 0.5))));
  return [...new Set(found.values())].map(({ representative, scores }) =>
    [representative, ...scores.keys()].map(({ text }) => text).join(" / "),
  );
}

test("a chain does not snowball", () => {
  expect(groups(["p~q", "p~r", "p~s", "s~t", "t~u"])).toEqual(["p / q / r / s", "t / u"]);
});

test("two sentences that contradict each other do not meet through a third", () => {
  expect(groups(["p~It is on.", "p~It is not on."])).toEqual(["p / It is on."]);
  expect(groups(["p~q", "p~r"], [{ a: "q", b: "r", same: false }])).toEqual(["p / q"]);
});

test("a sentence follows the one that it is labelled the same as", () => {
  expect(groups(["p~q", "p~r", "p~s"], [{ a: "s", b: "t", same: true }])).toEqual(["p / q / r / s / t"]);
});
