import { expect, test } from "vitest";
import { finish } from "../../server/src/detect/collections";
import { Judgements } from "../../server/src/detect/judgements";

test("verdicts that no pair uses are forgotten in time, and those in use never", () => {
  const judgements = new Judgements(new Map());
  const statement = (name) => ({ hash: name, text: name });
  const used = judgements.of(statement("a"), statement("b"));
  judgements.record(used, { label: "same" });
  for (let edit = 0; edit < 10_000; edit++) {
    const judgement = judgements.of(statement("a"), statement(`edit ${edit}`));
    if (edit % 2 === 0) judgements.record(judgement, { label: "different" });
    finish(judgements.sweep([{ judgement: used }, { judgement }]));
  }
  expect(finish(judgements.verdicts()).size + judgements.open.size).toBeLessThan(2500);
  expect(judgements.of(statement("b"), statement("a"))).toBe(used);
});
