import { Mark, type Tokens } from "./tokenizer";

const LEAST_WHOLE_WORDS = 0.5;
const LEAST_LATIN_WORDS = 0.8;
const LATIN = /^\p{Script=Latin}/u;

/** Common in the languages that share the Latin alphabet with English, and not English words themselves. */
const FOREIGN_WORDS = new Set(
  `der das und ist nicht mit für wird werden sie ein eine den dem zu auf von le la les des du est et une dans pour vous
   que qui sur pas el los las del una para por se es y en de não uma são il di che è della het een van niet och att är`.split(
    /\s+/,
  ),
);
const ENGLISH_WORDS = new Set(
  "the of to and is are be it you that this for with not can if when by or on from will has have".split(" "),
);

/** The model was trained on English. Elsewhere it sees unknown or shredded words, and every sentence looks alike. */
export function looksEnglish({ ids, words, wordOf }: Tokens, unknownId: number): boolean {
  const pieceCounts = words.map(() => 0);
  wordOf.forEach((word, i) => {
    if (word >= 0) pieceCounts[word]! += ids[i] === unknownId ? Infinity : 1;
  });
  let [prose, latin, whole, foreignLead] = [0, 0, 0, 0];
  words.forEach(({ marks, lowerCase }, i) => {
    if (marks & (Mark.code | Mark.number | Mark.punctuation)) return;
    prose++;
    latin += Number(LATIN.test(lowerCase));
    whole += Number(pieceCounts[i]! <= 2);
    foreignLead += Number(FOREIGN_WORDS.has(lowerCase)) - Number(ENGLISH_WORDS.has(lowerCase));
  });
  return prose > 0 && latin >= LEAST_LATIN_WORDS * prose && whole >= LEAST_WHOLE_WORDS * prose && foreignLead <= 0;
}
