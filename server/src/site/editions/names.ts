// What the name of a folder or a file says of its language or version.

/** The languages that docs are translated into. The full standard also has `os`, `io`, `sh` and `ts`. */
const LANGUAGES =
  "af am ar az be bg bn ca cn cs cy da de el en eo es et eu fa fi fil fr gl gu he hi hr hu hy id is it ja jp ka kk km kn " +
  "ko kr lo lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr tw ua uk ur uz vi zh";
const LOCALE = `(?:${LANGUAGES.replaceAll(" ", "|")})(?:[-_](?:han[st]|latn|cyrl))?(?:[-_](?:[a-z]{2}|419))?`;
const LOCALE_NAME = new RegExp(`^${LOCALE}$`, "i");
/** A hyphen is no sign in `user-id.md`. */
const LOCALE_SUFFIX = new RegExp(`^(readme(?=[-_])|.+(?=\\.))[-_.](${LOCALE})(\\.\\w+)$`, "i");
/** A bare number is more often a year or a chapter. */
const NUMBERED =
  /^(?:(?:v|version[-_]?|release[-_]?)\d+(?:[._-](?:\d+|x))*|\d+(?:\.(?:\d+|x))+)(?:-?(?:alpha|beta|rc)\.?\d*)?$/i;
/** The likeliest to be worked on comes first. */
const MOVING = ["next", "dev", "main", "master", "nightly", "edge", "unreleased", "current", "latest", "stable"];

export function localeOf(name: string): string | undefined {
  return LOCALE_NAME.test(name) ? name.toLowerCase().replaceAll("_", "-") : undefined;
}

export function isEnglish(locale: string): boolean {
  return /^en\b/.test(locale);
}

/** `a.de.md` gives `a.md` and `de`. */
export function splitLocale(name: string): { readonly plain: string; readonly locale: string } | undefined {
  const [, stem, locale, extension] = LOCALE_SUFFIX.exec(name) ?? [];
  return locale ? { plain: stem! + extension!, locale: localeOf(locale)! } : undefined;
}

export function isNumbered(name: string): boolean {
  return NUMBERED.test(name);
}

/** A version that is named for its state, such as `latest`. */
export function isMoving(name: string): boolean {
  return MOVING.includes(name);
}

export function newestFirst(a: string, b: string): number {
  const rankOf = (name: string): number => (isNumbered(name) ? MOVING.length : MOVING.indexOf(name));
  const [ours, theirs] = [a, b].map((name) => (name.match(/\d+/g) ?? []).map(Number)) as [number[], number[]];
  const steps = Array.from(
    { length: Math.max(ours.length, theirs.length) },
    (_, at) => (theirs[at] ?? 0) - (ours[at] ?? 0),
  );
  const isEarly = (name: string): number => Number(/alpha|beta|rc/i.test(name));
  return rankOf(a) - rankOf(b) || (steps.find(Boolean) ?? (isEarly(a) - isEarly(b) || (a < b ? 1 : -1)));
}
