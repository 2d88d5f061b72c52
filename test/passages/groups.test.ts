import { expect, test } from "vitest";
import { groupsOf } from "../../server/src/passages/groups";

/** Groups texts by matches such as "p~q", the best first, with no model. A text is its own statement. */
function groups(matches, labels = [], minor = []) {
  const pairs = [
    ...labels.filter(({ same }) => same).map(({ a, b }) => ({ ends: [a, b], labelled: true })),
    ...matches.map((match) => ({ ends: match.split("~"), labelled: false })),
  ];
  const graph = {
    statements: { hashOf: (text) => text.charCodeAt(0), wordsIn: () => 1, textFor: (text) => text },
    linksOf: (text) =>
      pairs
        .filter(({ ends }) => ends.includes(text))
        .map(({ ends, labelled }) => ({
          other: ends.find((end) => end !== text),
          kind: "same",
          score: 1,
          stock: 0,
          worth: minor.includes(ends.join("~")) ? 0.1 : 1,
          labelled,
        })),
    labelOn: (one, other) => labels.find(({ a, b }) => (a === one && b === other) || (a === other && b === one))?.same,
    copyLinkOf: () => undefined,
  };
  const found = groupsOf(new Map(pairs.flatMap(({ ends }) => ends).map((text) => [text, 1])), graph, {
    stock: 0.5,
    worth: 0.5,
    copyWorth: 0.2,
  });
  return [...new Set(found.values())].map(({ representative, scores }) =>
    [representative, ...scores.keys()].join(" / "),
  );
}

test("a chain does not snowball", () => {
  expect(groups(["p~q", "p~r", "p~s", "s~t", "t~u"])).toEqual(["p / q / r / s", "t / u"]);
});

test("a match of little worth does not join those that are worth telling", () => {
  expect(groups(["p~q", "p~r", "r~s"], [], ["p~r", "r~s"])).toEqual(["p / q", "r / s"]);
});

test("two sentences that contradict each other do not meet through a third", () => {
  expect(groups(["p~It is on.", "p~It is not on."])).toEqual(["p / It is on."]);
  expect(groups(["p~q", "p~r"], [{ a: "q", b: "r", same: false }])).toEqual(["p / q"]);
});

test("a sentence follows the one that it is labelled the same as", () => {
  expect(groups(["p~q", "p~r", "p~s"], [{ a: "s", b: "t", same: true }])).toEqual(["p / q / r / s / t"]);
});
