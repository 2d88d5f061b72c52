import { expect, test } from "vitest";
import { isTypoFix } from "../../server/src/detect/typo";

test.each([
  ["Open teh file.", "Open the file.", true],
  ["It is seperate and ocurrs once.", "It is separate and occurs once.", true],
  ["Open the the file.", "Open the file.", true],
  ["It is now supported.", "It is not supported.", false],
  ["Use http here.", "Use https here.", false],
  ["Set the minimum size.", "Set the maximum size.", false],
  ["Wait sixty days.", "Wait sixth days.", false],
  ["It takes 4 MiB.", "It takes 4 GiB.", false],
  ["Call `remove_item`.", "Call `remove_items`.", false],
  ["It needs version 20.", "It needs version 21.", false],
])("%s / %s", (before, after, expected) => {
  expect(isTypoFix(before, after)).toBe(expected);
});
