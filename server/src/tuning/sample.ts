// What fine-tuning reads of the docs. It keeps to a sample of the pages, which makes it quick on any site.
import { contentHash } from "../content";
import { nameFrom } from "../engine/paths";
import type { Document, JudgedPair, RunOptions, Workspace } from "../engine/types";
import { loadKept } from "../io/keptStore";
import { breathe } from "../io/pace";
import { pairKey } from "../io/pairs";
import type { TextPair } from "../model/types";
import { chanceOfRepeat } from "../model/verdict";
import { MIN_CHANCE } from "../model/verifiedModel";
import { identityOf } from "../prose";
import type { Finding, Occurrence } from "../rules/finding";
import type { Evidence } from "./learn";

export interface Sample {
  readonly pages: readonly Document[];
  /** The first of those, whose marks the report shows. */
  readonly shown: readonly Document[];
  /** Pages on which writers have kept or ignored a repetition. */
  readonly decided: readonly Document[];
  readonly allPages: number;
}

/** For `pages`, and again for `decided`. */
const MAX_SENTENCES = 4000;
/** Far fewer, since a new notion sends the verifier pairs that no cache has. */
const MAX_SHOWN_SENTENCES = 1000;
/** Of each kind of evidence. */
const MAX_PAIRS = 100;
const IGNORE_DIRECTIVE = /sayonce-(?=ignore-(?:next|previous))/g;

/** The same items come first in every run. */
function inHashOrder<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const hashed = items.map((item) => ({ item, hash: contentHash(keyOf(item)) }));
  return hashed.sort((a, b) => (a.hash < b.hash ? -1 : 1)).map(({ item }) => item);
}

export async function sampleOf(workspace: Workspace, run: RunOptions): Promise<Sample> {
  await workspace.index(run);
  const { root, configuration } = workspace;
  const { repetitions, files } = (await loadKept(root, configuration)).entries;
  const [keptTexts, keptPages] = [new Set(repetitions.flat()), new Set(files.flat())];
  const all: { file: string; size: number; isDecided: boolean }[] = [];
  for (const { file, source, sentences } of workspace.documents()) {
    const isKept = keptPages.has(nameFrom(root, file)) || sentences.some(({ text }) => keptTexts.has(text));
    all.push({ file, size: sentences.length, isDecided: isKept || source.search(IGNORE_DIRECTIVE) >= 0 });
    await breathe(run.signal);
  }
  const some = (pages: typeof all, left = MAX_SENTENCES): Document[] => {
    const taken = inHashOrder(pages, ({ file }) => nameFrom(root, file)).filter(
      ({ size }) => (left -= size) + size > 0,
    );
    return taken.map(({ file }) => workspace.document(file)!);
  };
  const decided = some(all.filter(({ isDecided }) => isDecided));
  return { pages: some(all), shown: some(all, MAX_SHOWN_SENTENCES), decided, allPages: all.length };
}

function pairOf({ occurrences: [one, other] }: Finding): { a: string; b: string } {
  return { a: one!.sentences[0]!.text, b: other!.sentences[0]!.text };
}

/** A labelled sentence is left out, or it would pull the model back to the opinion that its label corrects. */
export async function evidenceIn(
  workspace: Workspace,
  { pages, decided }: Sample,
  labelled: readonly { a: string; b: string }[],
  run: RunOptions,
): Promise<Evidence & { readonly candidates: readonly TextPair[] }> {
  // With the directives misspelt, the findings that they hid come back.
  for (const { file, source } of decided) workspace.setBuffer(file, source.replace(IGNORE_DIRECTIVE, "sayonce_"));
  const read = new Map(decided.map(({ file, sentences }) => [file, new Set(sentences.map(({ start }) => start))]));
  const wasIgnored = ({ file, sentences }: Occurrence): boolean => read.get(file)?.has(sentences[0]!.start) === false;

  const { findings } = await workspace.analyse({ ...run, focus: [...pages, ...decided].map(({ file }) => file) });
  const repeats = findings.filter(({ worth }) => worth !== undefined);
  const isDismissed = ({ quietReason, occurrences }: Finding): boolean =>
    quietReason === "kept" || occurrences.some(wasIgnored);
  const standing = repeats.filter((finding) => !finding.quiet && !isDismissed(finding));

  const taken = new Set(labelled.flatMap(({ a, b }) => [identityOf(a), identityOf(b)]));
  const unlabelled = (pairs: readonly { a: string; b: string }[]): TextPair[] =>
    inHashOrder(pairs, pairKey).flatMap(({ a, b }) =>
      taken.has(identityOf(a)) || taken.has(identityOf(b)) ? [] : [[a, b] as const],
    );
  const sampled = new Set(pages.flatMap(({ sentences }) => sentences.map(({ text }) => text)));
  const candidates = [...workspace.candidates()].filter(({ a }) => sampled.has(a));
  const isUnrelated = ({ verdict }: JudgedPair): boolean => chanceOfRepeat(verdict) < MIN_CHANCE;
  const [dismissed, ...settled] = [
    repeats.filter(isDismissed).map(pairOf),
    standing.filter(({ kind }) => kind === "exact").map(pairOf),
    standing.filter(({ kind }) => kind !== "exact").map(pairOf),
    candidates.filter(isUnrelated),
  ].map((pairs) => unlabelled(pairs).slice(0, MAX_PAIRS));

  const evidence = {
    dismissed: await workspace.observe(dismissed!, run),
    settled: await workspace.observe(settled.flat(), run),
    candidates: unlabelled(candidates),
  };
  for (const { file } of decided) workspace.closeBuffer(file);
  return evidence;
}
