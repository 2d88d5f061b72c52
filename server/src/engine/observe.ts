// All that the networks make of some pairs, which is what fine-tuning learns from.
import { NONE } from "../index/table";
import { breathe } from "../io/pace";
import type { Opinion, SidePair, TextPair } from "../model/types";
import type { Reader } from "../passages/reader";
import { identityOf } from "../prose";
import { featuresOf } from "../rules/features";
import { copiesToRead } from "../rules/link";
import { sideAt } from "../rules/sides";
import { textsToJudge } from "../rules/verdict";
import type { ModelWork } from "./modelWork";
import type { Observation, RunOptions } from "./types";

/** Takes the verifier's opinions from the index where it has them, and leaves the new ones there. */
export async function observe(
  pairs: readonly TextPair[],
  reader: Reader,
  work: ModelWork,
  run: RunOptions,
): Promise<Observation[]> {
  const { model, statements, verdicts } = reader.corpus;
  verdicts.questions.clear();
  const asked = pairs.map(([a, b]) => {
    const [one, other] = [a, b].map((text) => statements.withIdentity(identityOf(text))) as [number, number];
    const places = one === NONE || other === NONE || model.isForeign(a) ? undefined : copiesToRead(one, other, reader);
    const texts = textsToJudge([a, b]);
    const bare: SidePair = [{ text: a }, { text: b }];
    const inContext: SidePair = places ? [sideAt(places[0]), sideAt(places[1])] : bare;
    if (texts[0] !== texts[1]) for (const sides of [bare, inContext]) verdicts.ask(...sides);
    return { texts, places, bare, inContext };
  });
  await work.answer(run);

  const observations: Observation[] = [];
  for (const { texts, places, bare, inContext } of asked) {
    const first = model.judge([texts])[0]!;
    const opinionOn = (sides: SidePair): Opinion => {
      if (texts[0] === texts[1]) return { ...first, worth: 0 };
      const known = verdicts.ask(...sides);
      return typeof known === "object" ? known : model.verify([sides])[0]!;
    };
    const inPlace = places && { sides: inContext, features: featuresOf(...places), opinion: opinionOn(inContext) };
    observations.push({ texts, first, opinion: opinionOn(bare), inPlace });
    await breathe(run.signal);
  }
  return observations;
}
