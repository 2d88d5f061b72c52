// What a sentence says of a default, a limit, a minimum version or a requirement, where it says so without conditions.
import { english } from "./english";
import { quantitiesOf } from "./quantities";
import { valueOf, versionOf, type Value } from "./values";
import { termsOf } from "./words";

export type Attribute = "default" | "maximum" | "version" | "required";

export interface Claim {
  readonly attribute: Attribute;
  readonly value: Value;
  /** The option or the tool, if the sentence names it. */
  readonly name?: string;
  /** Without a name, the words that describe the thing. For a version, the words for whatever needs it. */
  readonly terms: readonly string[];
  /** It may be said of the heading, term or row that the sentence stands under. */
  readonly isOfEntry?: boolean;
}

const { claims: patterns } = english;
/** In characters. A longer sentence has conditions of some kind. */
const MAX_LENGTH = 400;

/** The text with each piece of code blanked, at its own length, so that no pattern matches inside it. */
function masked(text: string): string {
  return text.replace(/`[^`]*`/g, (code) => `\`${"_".repeat(code.length - 2)}\``);
}

/** The named groups of a match on the masked text, read from the text itself. */
function groupsOf(pattern: RegExp, text: string): Partial<Record<string, string>> | undefined {
  const spans = pattern.exec(masked(text))?.indices?.groups as Record<string, [number, number] | undefined> | undefined;
  return spans && Object.fromEntries(Object.entries(spans).map(([name, span]) => [name, span && text.slice(...span)]));
}

/** The terms that say which thing is meant, in order. */
export function ownTermsOf(text: string): string[] {
  return [...termsOf(text.replace(patterns.filler, " "))].sort();
}

/** `subject` is all that the sentence has besides the value and the words that give it. */
function claimOf(attribute: Attribute, value: Value, subject: string): Claim | undefined {
  const [terms, codes] = [ownTermsOf(subject.replace(/`[^`]*`/g, " ")), subject.match(/`[^`]+`/g) ?? []];
  if (codes.length === 1 && terms.length === 0) return { attribute, value, name: codes[0].slice(1, -1), terms };
  return codes.length === 0 ? { attribute, value, terms, isOfEntry: terms.length === 0 } : undefined;
}

function defaultIn(text: string): Claim | undefined {
  for (const pattern of patterns.defaults) {
    const { value: phrase, subject = "", lead, rest = "" } = groupsOf(pattern, text) ?? {};
    const value = phrase === undefined ? undefined : valueOf(phrase);
    if (!value || patterns.condition.test(masked(rest))) continue;
    // "How long to wait, defaults to 5" describes its own entry, and "Set `wait` (default: 5)" names another.
    if (lead === undefined) return claimOf("default", value, subject);
    if (text[lead.length] === "," && patterns.condition.test(masked(lead))) continue;
    const name = groupsOf(patterns.lastName, lead)?.name;
    if (name) return { attribute: "default", value, name: name.slice(1, -1), terms: [] };
    // In the middle of a sentence, a bracket is about the words before it.
    return { attribute: "default", value, terms: ownTermsOf(lead), isOfEntry: !/^\),? \p{Ll}/u.test(rest) };
  }
  return undefined;
}

/** "Idle sessions expire after ten minutes by default" and "Uploads are limited to 10 MB". */
function amountIn(text: string): Claim | undefined {
  const [quantity, second] = quantitiesOf(text).filter(({ isLoose }) => !isLoose);
  const attribute = patterns.ofDefault.test(text) ? "default" : patterns.ofMaximum.test(text) ? "maximum" : undefined;
  if (!attribute || !quantity || second || !(quantity.dimension || quantity.counted)) return undefined;
  if (!Number.isFinite(Number(quantity.value)) || patterns.condition.test(masked(text))) return undefined;
  const value: Value = { type: "amount", key: quantity.value, dimension: quantity.dimension };
  const claim = claimOf(attribute, value, `${text.slice(0, quantity.start)} ${text.slice(quantity.end)}`);
  return claim && (claim.name ?? claim.terms.length > 0) ? claim : undefined;
}

function versionsIn(text: string): Claim[] {
  return patterns.versions.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ groups, index, 0: whole }): Claim[] => {
      const [name, value] = [groups!.name!.replaceAll("`", ""), versionOf(groups!.value!)];
      const [before, after] = [text.slice(0, index), text.slice(index + whole.length)];
      if (!value || termsOf(name.replace(patterns.filler, "")).size === 0) return [];
      if (patterns.condition.test(masked(before)) || patterns.versionCondition.test(masked(after))) return [];
      const need = patterns.need.exec(before);
      const isListed = patterns.beforeListed.test(before) && patterns.afterListed.test(after);
      if (!need && !isListed) return [];
      const terms = ownTermsOf(need ? before.slice(0, need.index) : (patterns.needed.exec(after)?.[1] ?? ""));
      return [{ attribute: "version", value, name, terms }];
    }),
  );
}

export function claimsIn(text: string): Claim[] {
  if (text.length > MAX_LENGTH || !patterns.hint.test(text)) return [];
  const plain = text.replace(english.label, "").replace(patterns.whereUnset, "");
  if (patterns.ofAnotherTime.test(masked(plain))) return [];
  const need = patterns.required.exec(plain)?.groups;
  if (need) {
    const value = need.value ? valueOf(need.value) : valueOf(String(!need.optional));
    return value?.type === "switch" ? [{ attribute: "required", value, terms: [], isOfEntry: true }] : [];
  }
  const claim = defaultIn(plain) ?? amountIn(plain);
  return claim ? [claim] : versionsIn(plain);
}
