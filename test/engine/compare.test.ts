import { expect, test } from "vitest";
import { compare, InputError, loadModel } from "../../server/src";
import { S, S_REWORDED, T, U, V } from "../support/docs";

const model = await loadModel();

test("two sentences get the judge's verdict, however unlike they are", () => {
  const [{ label, probabilities }] = model.judge([[S, V]]);
  expect(compare(model, `**${S}**`, V)).toMatchObject({ label, score: probabilities.same, rows: [{ a: S, b: V }] });
});

test("sentences are paired in any order, and one that a text lacks stands alone", () => {
  const { label, score, rows } = compare(model, `${S} ${T}`, `${T} ${U} ${S_REWORDED}`);
  expect(rows.map(({ a, b }) => [a, b])).toEqual([
    [S, S_REWORDED],
    [T, T],
    [undefined, U],
  ]);
  expect(label).toBe("overlap");
  expect(score).toBeLessThan(compare(model, `${S} ${T}`, `${T} ${S_REWORDED}`).score);
});

test("a text with no prose counts whole, and an empty one is refused", () => {
  expect(compare(model, "# Install", "Install it").rows[0].a).toBe("# Install");
  expect(() => compare(model, " ", S)).toThrow(InputError);
});
