import fc from "fast-check";
import { expect, test } from "vitest";
import { maximalRepeats, uncoveredRepeats } from "../../server/src/detect/repeats";
import { finish } from "../../server/src/collections";

const sequences = fc
  .array(fc.oneof(fc.subarray([..."abcdef"]), fc.shuffledSubarray([..."abc"])), { maxLength: 8 })
  .map((segments) => segments.flatMap((segment) => [undefined, ...segment]));

function byDefinition(tokens) {
  const startsByText = new Map();
  for (let start = 0; start < tokens.length; start++) {
    for (let end = start; tokens[end]; end++) {
      const text = tokens.slice(start, end + 1).join("");
      startsByText.set(text, [...(startsByText.get(text) ?? []), start]);
    }
  }
  const all = [...startsByText].filter(([, starts]) => starts.length > 1);
  return all
    .filter(
      ([text, { length }]) => !all.some(([o, starts]) => o !== text && o.includes(text) && starts.length === length),
    )
    .map(([text, starts]) => ({ starts, length: text.length }));
}

const sorted = (repeats) => repeats.map(({ starts, length }) => `${length}@${starts}`).sort();
const covered = (repeats) =>
  new Set(
    repeats.flatMap(({ starts, length }) => starts.flatMap((start) => Array.from({ length }, (_, at) => start + at))),
  );

test("the maximal repeats are those of the definition, and dropping covered ones loses no token", () => {
  const property = fc.property(sequences, (tokens) => {
    const repeats = finish(maximalRepeats(tokens));
    expect(sorted(repeats)).toEqual(sorted(byDefinition(tokens)));
    expect(covered(finish(uncoveredRepeats(repeats, tokens.length)))).toEqual(covered(repeats));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("a repeat that lies wholly under longer ones is dropped", () => {
  const tokens = [..."ab ab bc bc"].map((token) => token.trim() || undefined);
  const repeats = finish(maximalRepeats(tokens));
  expect(sorted(repeats)).toEqual(["1@1,4,6,9", "2@0,3", "2@6,9"]);
  expect(sorted(finish(uncoveredRepeats(repeats, tokens.length)))).toEqual(["2@0,3", "2@6,9"]);
});
