// Each file finds one way in which two sentences disagree. A false clash hides a true paraphrase, so the less alike
// two sentences are, the more evidence it takes. `npm run bench:clashes` measures both kinds of error.
import type { Change } from "../change";
import type { Sides } from "../reading";
import { exchanges } from "./exchanges";
import { foreignNegations } from "./foreign";
import { nameClashes } from "./names";
import { polarityClashes } from "./polarity";
import { quantityClashes } from "./quantities";
import { restrictionClashes } from "./restrictions";
import { scaleClashes } from "./scales";
import { struckClashes } from "./struck";

export function clashesOf(sides: Sides): Change[] {
  return quantityClashes(sides).concat(
    nameClashes(sides),
    polarityClashes(sides),
    scaleClashes(sides),
    restrictionClashes(sides),
    exchanges(sides),
    struckClashes(sides),
    foreignNegations(sides),
  );
}
