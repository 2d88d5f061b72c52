import { remembering } from "../collections";
import { ICON, splitUnspaced, UNSPACED } from "../prose";
import type { Span } from "../prose/types";
import { english } from "./english";

export interface Token extends Span {
  /** A `literal` is code without its markup, or an icon. A `mark` is punctuation or another symbol. */
  readonly type: "code" | "literal" | "word" | "mark";
  /** As written, less the backticks of code. */
  readonly text: string;
  /** Equal for the same token. Letter case counts only in code and literals. */
  readonly key: string;
}

const LETTER = String.raw`[\p{L}\p{M}\p{N}⁺⁻⁽⁾]`;
const WORD = new RegExp(`${LETTER}+(?:['’._]${LETTER}+)*`, "gu");
const LITERAL = [
  /(?<![^\s("'])--?[A-Za-z][\w-]*/, // a flag
  /(?<![^\s("'])(?:https?:\/|~|\.\.?)?\/[^\s<>"')]*[\w/]/, // an address or a path
  /\w[\w.+-]{0,63}@\w[\w.-]*\w/, // an email address
  /<[A-Za-z][\w-]*>/, // a placeholder
  /[A-Z](?:\+\+|#)/, // a programming language
  /[<>=!]=+|[<>≤≥≠]/, // a comparison
  /\p{Emoji_Presentation}|[✓✔✗✘]/u, // an icon
  ICON,
]
  .map(({ source }) => source)
  .join("|");
const GROUPED_DIGITS = String.raw`\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?`;
const TOKEN = new RegExp(`\`([^\`]+)\`|(${LITERAL})|(${GROUPED_DIGITS}|${WORD.source})|\\S`, "gu");
const PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;
/** A capital inside it, or a dot, an underscore or a digit between its letters. */
const IDENTIFIER = /.\p{Lu}|\p{L}{2}[._]\p{L}|\p{L}\p{N}/u;
/** The name that an item defines: "`timeout`: how long..." or "Timeout - how long...". */
const LEADING_TERM = /^(?:`[^`]+`|[^\s:]+(?: [^\s:]+)?(?=:| [-–—] ))/;
const REMEMBERED_SENTENCES = 1000;
const REMEMBERED_WORDS = 20_000;

/** Everything but white space, in order. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const type = match[1] ? "code" : match[2] ? "literal" : match[3] ? "word" : "mark";
    const written = match[1] ?? match[0];
    if (type !== "word") {
      tokens.push({ type, text: written, key: written, start: match.index, end: TOKEN.lastIndex });
      continue;
    }
    let start = match.index;
    for (const word of splitUnspaced(written))
      tokens.push({ type, text: word, key: word.toLowerCase().replace("’", "'"), start, end: (start += word.length) });
  }
  return tokens;
}

/** As written, those inside code too. A dotted or underscored name is one word. */
export function wordsOf(text: string): string[] {
  const runs = text.match(WORD) ?? [];
  return UNSPACED.test(text) ? runs.flatMap(splitUnspaced) : runs;
}

/** The runs of letters and digits, so that a dotted or underscored name gives its pieces. */
export function piecesOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Of a word in lower case. */
export function stemOf(word: string): string {
  const stem = word.length > 3 && word !== "https" ? word.replace(english.ending, "") : word;
  return stem.length > 3 && stem.at(-1) === stem.at(-2) && stem.slice(-1) >= "a" ? stem.slice(0, -1) : stem;
}

const termsOfWord = remembering(REMEMBERED_WORDS, (word) =>
  [...new Set([word, ...(word.match(PART) ?? [])].map((part) => part.toLowerCase()))]
    .filter((term) => !english.functionWords.has(term))
    .map(stemOf),
);

/** The words that carry meaning, less their endings. `useLayoutEffect` gives itself, "layout" and "effect". */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const word of wordsOf(text)) for (const term of termsOfWord(word)) terms.add(term);
  return terms;
}

export function without(terms: Iterable<string>, others: ReadonlySet<string>): string[] {
  return [...terms].filter((term) => !others.has(term));
}

export function vocabularyOf(text: string): Set<string> {
  return new Set(wordsOf(text.toLowerCase()));
}

/** Dice's coefficient: 1 for the same words, 0 for none in common. */
export function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

/** The copies of a passage are compared with the same few sentences, time after time. */
const rememberedVocabulary = remembering(REMEMBERED_SENTENCES, vocabularyOf);

export function likenessOfTexts(a: string, b: string): number {
  return likenessOf(rememberedVocabulary(a), rememberedVocabulary(b));
}

export function leadingTermOf(text: string): string | undefined {
  return LEADING_TERM.exec(text)?.[0];
}

/** Code, a literal, an acronym or an identifier. */
export function isName({ type, text }: Token): boolean {
  return type === "word" ? IDENTIFIER.test(text) || english.protocol.test(text) : type !== "mark";
}

/** Between spaces, so that `includes` finds whole words. */
function spelledOut(text: string): string {
  return ` ${piecesOf(text.toLowerCase()).join(" ")} `;
}

/** Tells whether `text` mentions a name, with or without markup, and in any letter case. */
export function mentionsIn(text: string): (name: string) => boolean {
  const mentioned = spelledOut(text);
  return (name) => {
    const words = spelledOut(name.replace(english.nameEnding, ""));
    if (words === "  ") return text.includes(name);
    return mentioned.includes(words) || (!english.protocol.test(name) && mentioned.includes(`${words.trimEnd()}s `));
  };
}

/** The names in `text` that `other` does not mention. */
export function namesMissingFrom(other: string, text: string): string[] {
  const isMentioned = mentionsIn(other);
  return tokensOf(text).flatMap((token) => (isName(token) && !isMentioned(token.text) ? token.text : []));
}

/** Finds the longest of some phrases at a token. */
export class Phrases<T> {
  private readonly byFirstWord = new Map<string, { words: string[]; value: T }[]>();

  constructor(phrases: Iterable<readonly [string, T]>) {
    for (const [phrase, value] of phrases) {
      const words = phrase.split(" ");
      const all = [...(this.byFirstWord.get(words[0]!) ?? []), { words, value }];
      this.byFirstWord.set(
        words[0]!,
        all.sort((a, b) => b.words.length - a.words.length),
      );
    }
  }

  at(tokens: readonly Token[], index: number): { readonly words: readonly string[]; readonly value: T } | undefined {
    return this.byFirstWord
      .get(tokens[index]?.key ?? "")
      ?.find(({ words }) => words.every((word, offset) => tokens[index + offset]?.key === word));
  }
}

/** One holds the other, as `config/mail.php` does `mail`, or they differ only in their markup. Numbers are no names. */
export function areFormsOfOneName(a: string, b: string): boolean {
  const [one, other] = [spelledOut(a), spelledOut(b)];
  return !/^\W*\d/.test(a) && (one.includes(other) || other.includes(one));
}
