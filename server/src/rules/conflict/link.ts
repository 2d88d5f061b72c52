// Whether two sentences make one statement and disagree on a fact: judge → gate → verifier → final network.
// `npm run model:conflicts` fits the two networks and draws their lines.
import type { PairLink } from "../../index/pairs";
import { worthBy } from "../../model/ranker";
import type { Verdict } from "../../model/types";
import type { Reader } from "../../passages/reader";
import type { Copy } from "../features";
import { inputsFrom, suspectOf } from "./signs";
import fitted from "./weights.json";

export function conflictBetween(a: Copy, b: Copy, first: Verdict, reader: Reader): PairLink | undefined {
  const suspect = suspectOf(a, b, first, reader.corpus.model.ranker);
  if (!suspect || worthBy(fitted.gate, inputsFrom(suspect.signs)) < fitted.lines.gate) return undefined;
  const verified = suspect.verified((one, other) => reader.verdictOn(one, other));
  if (!verified?.isConfirmed) return undefined;
  const score = worthBy(fitted.final, inputsFrom(verified.signs));
  if (score < reader.criteria.thresholds.conflict) return undefined;
  return { kind: "conflict", score, stock: first.stock, worth: suspect.worth };
}
