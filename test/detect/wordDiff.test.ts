import { expect, test } from "vitest";
import { differingWords } from "../../server/src/detect/wordDiff";

test.each([
  ["Save the file, then quit.", "Then quit once you store the file.", ["Save"]],
  ["The hook is called the action.", "The hook is called an action.", ["the"]],
  ["Call `_exit` here.", "Call `_Exit` here.", ["`_exit`"]],
  ["Now it sets the headers.", "It sets the headers now.", ["Now"]],
  ["Hashing means: mixing.", "Hashing means mixing.", [":"]],
  ["Restart it.", "RESTART it.", []],
])("%s against %s", (text, other, expected) => {
  const marked = differingWords(text, other).map(({ start, end }) => text.slice(start, end));
  expect(marked).toEqual(expected);
});
