import { remembering } from "../collections";
import type { Span } from "../prose/types";
import { english, type Scale } from "./english";
import { quantitiesIn, type Quantity } from "./quantities";
import { isName, likenessOf, Phrases, stemOf, tokensOf, vocabularyOf, type Token } from "./words";

/** A word outside any quantity, with the terms on either side of it in its clause, or "" where there is none. */
export interface Word extends Span {
  readonly token: Token;
  readonly stem: string;
  readonly role: "name" | "term" | "negation" | "function";
  /** The level that it has on each scale that it is on. */
  readonly levels: ReadonlyMap<Scale, number> | undefined;
  previous: string;
  next: string;
}

/** A sentence, split once for all its comparisons. */
export interface Reading {
  readonly text: string;
  /** Those that are struck out say nothing, and are only in `struck`. */
  readonly tokens: readonly Token[];
  readonly struck: readonly Token[];
  readonly quantities: readonly Quantity[];
  readonly words: readonly Word[];
  readonly stems: ReadonlySet<string>;
  readonly vocabulary: ReadonlySet<string>;
}

/** Two readings, and the words of each whose stems the other lacks. */
export interface Sides {
  readonly a: Reading;
  readonly b: Reading;
  readonly onlyA: readonly Word[];
  readonly onlyB: readonly Word[];
  readonly likeness: number;
}

const STRUCK = /~~(?=\S).*?~~/g;
const CLAUSE_END = /^[,;:().!?–—]$/;
/** A sentence is compared with its few neighbours in a row, so a short memory serves. */
const MAX_REMEMBERED = 32;

/** Of the later words of a phrase such as "not have to". */
const NO_LEVELS: Word["levels"] = new Map();

const levelsByPhrase = new Map<string, Map<Scale, number>>();
for (const scale of english.scales) {
  scale.levels.forEach((phrases, level) => {
    for (const phrase of phrases) levelsByPhrase.set(phrase, new Map(levelsByPhrase.get(phrase)).set(scale, level));
  });
}
const scalePhrases = new Phrases(levelsByPhrase);

export function carriesMeaning({ role }: Word): boolean {
  return role === "name" || role === "term";
}

/** How many of their two neighbouring terms two words have in common. */
export function sharedNeighbours(a: Word, b: Word): number {
  return Number(a.previous === b.previous) + Number(a.next === b.next);
}

function roleOf(token: Token): Word["role"] {
  if (token.type !== "word") return "name";
  if (english.negation.test(token.key)) return "negation";
  return english.functionWords.has(token.key) ? "function" : isName(token) ? "name" : "term";
}

function wordOf(token: Token, before: Word | undefined, levels: Word["levels"]): Word {
  const { key, start, end } = token;
  let role = roleOf(token);
  const isIdle =
    role === "negation"
      ? `${before?.token.key} ${key}` === english.idleNegation
      : levels !== undefined || (before?.role === "negation" && english.negationFillers.has(key));
  if (isIdle) role = "function";
  return { token, stem: stemOf(key.toLowerCase()), role, levels, previous: "", next: "", start, end };
}

function wordsOutside(quantities: readonly Quantity[], tokens: readonly Token[]): Word[] {
  const words: Word[] = [];
  let [previous, waiting, quantity, phraseEnd] = ["", 0, 0, 0];
  tokens.forEach((token, at) => {
    while (quantity < quantities.length && quantities[quantity]!.end <= token.start) quantity++;
    if (quantity < quantities.length && quantities[quantity]!.start <= token.start) return;
    if (token.type === "mark") {
      if (CLAUSE_END.test(token.key)) [previous, waiting] = ["", words.length];
      return;
    }
    const phrase = token.type === "word" && at >= phraseEnd ? scalePhrases.at(tokens, at) : undefined;
    if (phrase) phraseEnd = at + phrase.words.length;
    const word = wordOf(token, words.at(-1), phrase?.value ?? (at < phraseEnd ? NO_LEVELS : undefined));
    word.previous = previous;
    if (carriesMeaning(word)) {
      for (; waiting < words.length; waiting++) words[waiting]!.next = word.stem;
      previous = word.stem;
    }
    words.push(word);
  });
  return words;
}

/** "Nonzero" is read as "non-zero" is. */
function withNegationApart(token: Token): Token | Token[] {
  const length = token.type === "word" ? english.joinedNegation.exec(token.key)?.[0].length : undefined;
  if (!length || isName(token)) return token;
  const part = (from: number, to: number): Token => ({
    type: "word",
    text: token.text.slice(from, to),
    key: token.key.slice(from, to),
    start: token.start + from,
    end: token.start + to,
  });
  return [part(0, length), part(length, token.text.length)];
}

const readingOf = remembering(MAX_REMEMBERED, (text): Reading => {
  const all = /non/i.test(text) ? tokensOf(text).flatMap(withNegationApart) : tokensOf(text);
  const strikes = text.includes("~~") ? [...text.matchAll(STRUCK)] : [];
  const struck = all.filter(({ start }) =>
    strikes.some(({ 0: found, index }) => index <= start && start < index + found.length),
  );
  const tokens = struck.length > 0 ? all.filter((token) => !struck.includes(token)) : all;
  const quantities = quantitiesIn(tokens);
  const words = wordsOutside(quantities, tokens);
  const stems = new Set(words.map(({ stem }) => stem));
  return { text, tokens, struck, quantities, words, stems, vocabulary: vocabularyOf(text) };
});

export function sidesOf(textA: string, textB: string): Sides {
  const [a, b] = [readingOf(textA), readingOf(textB)];
  return {
    a,
    b,
    onlyA: a.words.filter(({ stem }) => !b.stems.has(stem)),
    onlyB: b.words.filter(({ stem }) => !a.stems.has(stem)),
    likeness: likenessOf(a.vocabulary, b.vocabulary),
  };
}
