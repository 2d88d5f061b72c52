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
const ENDING = /(?:ies|ied|es|ed|[sey])$/;
const NEGATING_PREFIX = /^(?:un|dis|in|im|de|a(?=sync))(?=\p{L}{4})/u;
/** Each second word counts as the first one negated. */
const OPPOSITES = `enable/disable true/false before/after on/off up/down above/below add/remove start/stop first/last
  minimum/maximum increase/decrease include/exclude include/omit ascending/descending required/optional public/private
  input/output read/write open/close left/right more/less more/fewer higher/lower larger/smaller longer/shorter
  faster/slower newer/older earlier/later most/least allow/deny allow/prevent accept/reject internal/external
  inside/outside import/export upload/download encode/decode encrypt/decrypt show/hide succeed/fail explicit/implicit
  automatically/manually absolute/relative global/local same/different if/unless previous/next`;
const OPPOSITE_OF = new Map(
  OPPOSITES.split(/\s+/).map((pair) => pair.split("/").reverse().map(stemOf) as [string, string]),
);

/** A sentence, split into what a slip of the model could overlook and the rest. */
export interface Wording {
  /** The words, less negations, inline code and the endings that a negation changes. Opposites are one word. */
  readonly frame: string;
  /** The inline code, and whether the sentence is negated. */
  readonly details: string;
}

function stemOf(word: string): string {
  return word.replace(ENDING, "");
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
    else if (!COMPANIONS.has(word)) {
      let stem = stemOf(word);
      for (; OPPOSITE_OF.has(stem) || NEGATING_PREFIX.test(stem); negated = !negated) {
        stem = OPPOSITE_OF.get(stem) ?? stem.replace(NEGATING_PREFIX, "");
      }
      frame.push(stem);
    }
  }
  return { frame: frame.join(" "), details: `${negated}${code.join("")}` };
}

/** Two words have traded places, and not as the items of a list. */
function areExchanged(frame: string, otherFrame: string): boolean {
  if (frame.length !== otherFrame.length) return false;
  const [a, b] = [frame.split(" "), otherFrame.split(" ")];
  const [first, second, third] = [...a.keys()].filter((at) => a[at] !== b[at]);
  if (second === undefined || third !== undefined || a[first!] !== b[second] || a[second] !== b[first!]) return false;
  const between = a.slice(first! + 1, second);
  return between.length > 0 && !between.includes("and") && !between.includes("or");
}

/** True if the two differ only by a negation, an opposite, an exchange or their inline code, whatever the model says. */
export function wordingsClash(a: Wording, b: Wording): boolean {
  return a.frame === b.frame ? a.details !== b.details : areExchanged(a.frame, b.frame);
}
