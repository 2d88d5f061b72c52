// Judges an edit by its page as rendered before and after.
import { BLOCK_START, piecesOf, type Item, type Rendered } from "./html";
import type { Trial } from "./trials";

export interface Evidence {
  readonly before: Rendered;
  readonly after: Rendered;
  /** The twin's page. */
  readonly twin: Rendered | undefined;
  /** The page at a URL that has no fragment, if the site has one. */
  pageAt(url: string): Promise<Rendered | undefined>;
}

/** No fault of the edit: the generator drops its words, as it does those of a cell too many. */
export const UNSEEN = "changes nothing that a reader sees";

const isSame = (a: Item, b: Item): boolean => a.text === b.text && a.blocks === b.blocks && a.inline === b.inline;

/** The stretches outside which two pages are the same, to the last word and the elements around it. */
function changedParts(a: readonly Item[], b: readonly Item[]): [Item[], Item[]] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && isSame(a[start]!, b[start]!)) start++;
  while (end < most - start && isSame(a.at(-end - 1)!, b.at(-end - 1)!)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

/** The addresses that the first changed block links to after the change. */
function linkedInBlock(a: readonly Item[], b: readonly Item[]): string[] {
  const change = b.findIndex((item, at) => !a[at] || !isSame(a[at], item));
  const start = b.findLastIndex(({ text }, at) => at < change && text === BLOCK_START);
  const end = b.findIndex(({ text }, at) => at > change && text === BLOCK_START);
  const words = change < 0 ? [] : b.slice(start + 1, end < 0 ? undefined : end);
  return words.flatMap(({ inline }) => /\((.*?)\)/.exec(inline)?.[1] ?? []);
}

/** Those of `all` that are left when each of `others` has taken one away. */
function less(all: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return all.filter((each) => counts.set(each, (counts.get(each) ?? 0) - 1).get(each)! < 0);
}

function wordsAt(place: Trial["twin"]): string[] {
  return place?.sentences.flatMap(({ text }) => piecesOf(text.replaceAll("`", " "))) ?? [];
}

async function resolves(url: string, evidence: Evidence): Promise<boolean> {
  const [address, fragment] = url.split("#") as [string, string?];
  const page = await evidence.pageAt(address);
  return page !== undefined && (!fragment || page.ids.has(decodeURIComponent(fragment)));
}

/** The same for the spellings of one page's URL. */
export function canonical(url: string): string {
  return url.replace(/(?:\/index)?(?:\.html|\.md)?\/?(?=#|$)/, "");
}

/** What is wrong with the edited page, if anything. */
export async function faultOf({ fix, here, twin }: Trial, evidence: Evidence): Promise<string | undefined> {
  const { before, after } = evidence;
  const [was, now] = changedParts(before.items, after.items);
  const textOf = (items: readonly Item[]): string[] => items.map(({ text }) => text);
  if (fix.startsWith("ignore")) {
    return was.length + now.length > 0
      ? `changes the page at: ${textOf(now.concat(was)).slice(0, 12).join(" ")}`
      : undefined;
  }
  if (was.length + now.length === 0) return UNSEEN;
  const [lost, gained] = [
    less(before.links.map(canonical), after.links.map(canonical)),
    less(after.links, before.links),
  ];
  const twinLinks = evidence.twin?.links.map(canonical) ?? [];
  // A sentence that linked to one address twice may come to do so once.
  const kept = [...gained, ...(fix === "wording" ? linkedInBlock(before.items, after.items) : [])].map(canonical);
  const missing = lost.filter((url) => !kept.includes(url) && !(fix === "link" && twinLinks.includes(url)));
  if (missing.length > 0) return `loses the link ${missing[0]}`;
  if (fix === "link" && gained.length > 1) return "writes more than one link";
  // Where the passage had the very link that is written, it shows among the changed words.
  const written =
    fix === "link"
      ? (gained[0] ?? /\((.*?)\)/.exec(now.find(({ inline }) => inline.includes("("))?.inline ?? "")?.[1])
      : undefined;
  if (fix === "link" && !(written && (await resolves(written, evidence)))) return `writes the dead link ${written}`;
  for (const url of fix === "link" ? [] : gained) {
    if (!twinLinks.includes(canonical(url)) && !lost.includes(canonical(url))) return `misdirects the link ${url}`;
  }

  // A cross reference and a variable show other words than the source has.
  const isFilledIn = ({ inline }: Item): boolean => inline.includes("(");
  const hasVariable = [here, twin].some((place) => place?.sentences.some(({ text }) => text.includes("`{")));
  const wordsIn = (items: readonly Item[]): string[] =>
    textOf(items.filter((item) => !isFilledIn(item) && item.text !== BLOCK_START));
  const isCounted = (text: string): boolean => !hasVariable || text.startsWith("<");
  const [ours, theirs] = [wordsAt(here), fix === "link" ? ["See", "."] : [...wordsAt(twin), "."]];
  const strays = [...less(wordsIn(was), ours), ...less(wordsIn(now), [...theirs, ...ours])];
  const stray = strays.filter(
    (text) => isCounted(text) && !(text.startsWith("<") && textOf(was).includes(text) && textOf(now).includes(text)),
  );
  if (stray.length > 0) return `changes more than the words: ${stray.slice(0, 12).join(" ")}`;
  const blocksOf = (items: readonly Item[]): string[] =>
    items.flatMap(({ text, blocks }) => (text === BLOCK_START ? blocks : []));
  const [fewer, more] = [less(blocksOf(was), blocksOf(now)), less(blocksOf(now), blocksOf(was))];
  if (more.length > 0 || (fewer.length > 0 && fix !== "link")) return "changes the blocks";
  return undefined;
}
