// Which of the candidates cover the same ground, and in what order they are told.
import type { Draft } from "../../rules/rule";
import { byFit, type Candidate } from "./candidates";
import { inputsOf, logOddsOf, type TextAt } from "./ground";
import fitted from "./ground.json";
import type { Part } from "./parts";

/** A chance of about two in three. */
const MIN_LOG_ODDS = 0.6;
/** Sections that have this much in common are a pair whatever their titles, though a doubtful one comes late. */
const [PLAINLY_SHARED, PLAIN_SHARE] = [3, 0.6];

export function isPair({ shared, share }: Candidate, logOdds: number): boolean {
  return logOdds >= MIN_LOG_ODDS || (shared >= PLAINLY_SHARED && share >= PLAIN_SHARE);
}

/**
 * Three sections that say the same make three pairs. The second adds a section and no finding, so it goes to the end.
 * The third adds nothing, so it goes.
 */
function withoutEchoes(pairs: readonly Candidate[], isShown: (draft: Draft) => boolean): Candidate[] {
  const [leading, echoes, told, named] = [[] as Candidate[], [] as Candidate[], new Set<Draft>(), new Set<Part>()];
  for (const pair of pairs) {
    const drafts = pair.ties.map(({ draft }) => draft).filter(isShown);
    const news = drafts.filter((draft) => !told.has(draft)).length;
    if (2 * news > drafts.length) leading.push(pair);
    else if (news > 0 || !named.has(pair.a) || !named.has(pair.b)) echoes.push(pair);
    for (const draft of drafts) told.add(draft);
    named.add(pair.a).add(pair.b);
  }
  return [...leading, ...echoes];
}

/** In the order of their odds times the square root of how many statements they share. */
export function likelyPairs(
  candidates: readonly Candidate[],
  textAt: TextAt,
  isShown: (draft: Draft) => boolean,
): Candidate[] {
  const ranked = candidates
    .flatMap((pair) => {
      const logOdds = logOddsOf(inputsOf(pair, textAt), fitted);
      return isPair(pair, logOdds) ? { pair, rank: logOdds + Math.log(pair.shared) / 2 } : [];
    })
    .sort((x, y) => y.rank - x.rank || byFit(x.pair, y.pair))
    .map(({ pair }) => pair);
  return withoutEchoes(ranked, isShown);
}
