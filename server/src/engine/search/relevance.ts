// Weighs what was read of a place into the chance that it is what was sought. `bench/search/fit.py` writes the weights.
import { sumOf } from "../../collections";
import { sigmoid, softmax, weighed } from "../../model/matrix";
import { likenessOf, termsOf } from "../../text";
import type { Candidate } from "./candidates";
import { SAME_TERM } from "./likeness";
import type { Evidence, Reading, Signals } from "./reading";
import weights from "./weights.json";

const MIN_ROOT_LENGTH = 6;
/**
 * The weights come from queries of several words that seek a sentence. These are the chances by themselves of a place
 * that has all the query's terms, and of a heading that has no others.
 */
const [ALL_TERMS, NAMED_HEADING] = [0.5, 0.999];
/** What the two log odds count together. Rounded from a fit on the development queries. */
const BLEND = { logit: 0.53, answers: 0.61, bias: 1.2 };

/** What is known of a place before the verifier has read it. */
export interface Rating {
  readonly logit: number;
  /** The chance by its words alone. */
  readonly plain: number;
}

/** Each term gets a share of the say from its traits, and a small network rates how well the place answers to it. */
function logitOf({ signals, matches }: Evidence, traits: readonly Signals[]): number {
  const shares = traits.map((own) => weighed(weights.traits, own));
  softmax(shares);
  const rating = (match: Signals): number =>
    weighed(weights.match, match) +
    sumOf(weights.units, ({ inputs, bias, output }) => output * Math.max(0, bias + weighed(inputs, match)));
  const ofTerms = matches.reduce((sum, match, at) => sum + shares[at]! * rating(match), 0);
  return weights.bias + weighed(weights.signals, signals) + ofTerms;
}

/** As "encrypt" and "encryption" do, which the encoder knows only in pieces. */
function shareRoot(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= MIN_ROOT_LENGTH && (a.startsWith(b) || b.startsWith(a));
}

/** The chance that at least one of two independent reasons holds. */
export function eitherOf(a: number, b: number): number {
  return 1 - (1 - a) * (1 - b);
}

export function ratingOf(candidate: Candidate, evidence: Evidence, reading: Reading): Rating {
  if (reading.isCopy(candidate)) return { logit: 0, plain: 1 };
  const { text, terms } = reading.query;
  const [own, likenesses] = [termsOf(candidate.text), reading.likeness.ofText(candidate.text)];
  const has = (term: string, at: number): boolean =>
    likenesses[at]! >= SAME_TERM || [...own].some((other) => shareRoot(term, other));
  const hasAll = terms.length > 0 && terms.every(({ term }, at) => has(term, at));
  const isNamed = evidence.signals.isHeading && likenessOf(own, termsOf(text)) === 1;
  return { logit: logitOf(evidence, reading.traits), plain: isNamed ? NAMED_HEADING : hasAll ? ALL_TERMS : 0 };
}

/** `answers` is the verifier's, if it has read the place. */
export function relevanceOf({ logit, plain }: Rating, answers?: number): number {
  return eitherOf(
    sigmoid(answers === undefined ? logit : BLEND.bias + BLEND.logit * logit + BLEND.answers * answers),
    plain,
  );
}
