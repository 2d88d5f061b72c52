const TOKEN = /`[^`]+`|[\p{L}\p{N}]+/gu;
const NEGATIONS = new Set(["not", "no", "never", "non"]);
/** Words that come and go with a negation: "it does not need any", "it always needs a". */
const COMPANIONS = new Set(["do", "does", "did", "longer", "yet", "always", "a", "an", "any", "some"]);
const IRREGULAR = new Map([
  ["can't", "can not"],
  ["cannot", "can not"],
  ["won't", "will not"],
  ["shan't", "shall not"],
  ["without", "with no"],
  ["has", "have"],
]);
const IRREGULAR_WORD = new RegExp(`\\b(?:${[...IRREGULAR.keys()].join("|")})\\b`, "gi");

/** A sentence, split into what a slip of the model could overlook and the rest. */
export interface Wording {
  /** The words, less negations, inline code and the endings that a negation changes. */
  readonly frame: string;
  /** The inline code, and whether the sentence is negated. */
  readonly details: string;
}

export function wordingOf(text: string): Wording {
  const spelledOut = text
    .replace(IRREGULAR_WORD, (word) => IRREGULAR.get(word.toLowerCase())!)
    .replace(/n't\b/gi, " not");
  const frame: string[] = [];
  const code: string[] = [];
  let negated = false;
  for (const token of spelledOut.match(TOKEN) ?? []) {
    const word = token.toLowerCase();
    if (token.startsWith("`")) {
      frame.push("`");
      code.push(token);
    } else if (NEGATIONS.has(word)) negated = !negated;
    else if (!COMPANIONS.has(word)) frame.push(word.replace(/(?:ies|ied|es|ed|[sey])$/, ""));
  }
  return { frame: frame.join(" "), details: `${negated}${code.join("")}` };
}

/** True if the two differ only by a negation or in their inline code, and so are no paraphrases whatever the model says. */
export function wordingsClash(a: Wording, b: Wording): boolean {
  return a.frame === b.frame && a.details !== b.details;
}
