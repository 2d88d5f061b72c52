import { expect, test } from "vitest";
import { isWorthJudging } from "../../server/src/index/screen";

test.each([
  ["Set `width` in pixels.", "Give `width` in pixels.", 0.7, true],
  ["Set `width` in pixels.", "Give the width in pixels.", 0.7, true],
  ["Set `width` in pixels.", "Set `height` in pixels.", 0.69, false],
  ["Set `width` in pixels.", "Set `height` in pixels.", 0.9, true],
  ["Logs rotate daily.", "Logs rotate daily, and the old ones are compressed and sent away.", 0.85, false],
  ["Use `a`, `b` or `c`.", "Use `x`, `y` or `z`, or leave ` open.", 0.96, true],
])("%s against %s at %f: %s", (a, b, cosine, expected) => {
  expect([isWorthJudging(a, b, cosine, 0.7), isWorthJudging(b, a, cosine, 0.7)]).toEqual([expected, expected]);
});
