// The models were trained on English. Elsewhere they see unknown or shredded words, and every sentence looks alike.
import { Mark, type Tokens, type Word } from "./tokenizer";

/** `unclear` is for a list of names, or a sentence that is mostly code. */
export type Language = "english" | "foreign" | "unclear";

const LEAST_WHOLE_WORDS = 0.5;
/** One word cannot make a sentence foreign, since English borrows them. */
const LEAST_EVIDENCE = 3;
/** A shorter word is in the vocabulary whatever its language. */
const LEAST_ENGLISH_LETTERS = 4;
const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/gu;
const ACCENTED = /[^ -~]/;

function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

/** Common in the languages that share the Latin alphabet with English, and not English words themselves. */
const FOREIGN_WORDS = words(
  `der das und ist nicht mit wird werden sie ein eine einen einem einer den dem zu zum zur auf von im oder wenn kann auch
   aus bei nach sich sind wie nur le la les des du est et une un dans pour vous que qui sur pas ou au ce avec sont el los
   las del una para por se es y en de con al su sus uma um da na il di che della si het een van niet je te voor op och att
   som og til av det er ja ei tai voi jos nie jest pro az egy nem sau cu pe ve bir bu ile yang dan untuk dengan ini anda`,
);
const ENGLISH_WORDS = words("the of and is are be it you that this with not can if when by or from has have");

/** How strongly a word speaks against English. */
function evidenceIn({ spelling, lowerCase, marks }: Word, pieces: number): number {
  if (ENGLISH_WORDS.has(lowerCase)) return -2;
  // Chinese has a clause between two spaces, and a formula has single Greek letters.
  const letters = ACCENTED.test(spelling) ? (spelling.match(OTHER_SCRIPT)?.length ?? 0) : 0;
  if (letters > 0) return letters;
  if (marks & (Mark.capital | Mark.innerCapital | Mark.number) || /[._]/.test(spelling)) return 0;
  if (FOREIGN_WORDS.has(lowerCase) || ACCENTED.test(lowerCase)) return 2;
  return pieces > 2 ? 1 : pieces > 1 ? 0.5 : lowerCase.length >= LEAST_ENGLISH_LETTERS ? -1 : 0;
}

export function languageOf({ ids, words, wordOf }: Tokens, unknownId: number): Language {
  const pieceCounts = words.map(() => 0);
  wordOf.forEach((word, i) => {
    if (word >= 0) pieceCounts[word]! += ids[i] === unknownId ? Infinity : 1;
  });
  let [prose, whole, evidence] = [0, 0, 0];
  words.forEach((word, i) => {
    if (word.marks & (Mark.code | Mark.punctuation)) return;
    evidence += evidenceIn(word, pieceCounts[i]!);
    if (word.marks & Mark.number) return;
    prose++;
    whole += Number(pieceCounts[i]! <= 2);
  });
  if (evidence >= LEAST_EVIDENCE) return "foreign";
  return prose > 0 && whole >= LEAST_WHOLE_WORDS * prose && evidence <= 1 ? "english" : "unclear";
}
