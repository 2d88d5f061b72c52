import { expect, test } from "vitest";
import { finish } from "../../server/src/collections";
import { Judgements } from "../../server/src/detect/judgements";
import { verdictOf } from "../../server/src/model/kernelModel";

test("verdicts that no pair uses are forgotten in time, and those in use never", () => {
  const judgements = new Judgements(new Map());
  const statement = (name) => ({ hash: name, text: name });
  const used = judgements.of(statement("a"), statement("b"));
  judgements.record(used, verdictOf([3, 0, 0, 0, 0, 0]));
  for (let edit = 0; edit < 10_000; edit++) {
    const judgement = judgements.of(statement("a"), statement(`edit ${edit}`));
    if (edit % 2 === 0) judgements.record(judgement, verdictOf([0, 0, 0, 0, 3, 0]));
    finish(judgements.sweep([{ judgement }], [used]));
  }
  expect(finish(judgements.verdicts()).size + judgements.open.size).toBeLessThan(2500);
  expect(judgements.of(statement("b"), statement("a"))).toBe(used);
  expect(used.verdict).toEqual(verdictOf([3, 0, 0, 0, 0, 0]));
});
