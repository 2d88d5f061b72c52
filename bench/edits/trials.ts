// Every edit that a workspace's findings get, with what it may change.
import { applyEdits, Offers, type Outcome } from "../../server/src/edits";
import { documentOf } from "../../server/src/index/document";
import type { Documents, Workspace } from "../../server/src/engine/types";
import { SITE_FILES } from "../../server/src/io/siteFiles";
import { locateInSource } from "../../server/src/prose";
import type { Finding, Occurrence } from "../../server/src/rules/finding";
import { tokensOf } from "../../server/src/text";

export const FIXES = ["link", "wording", "same change", "ignore here", "ignore file"] as const;

export interface Trial {
  readonly fix: (typeof FIXES)[number];
  /** The place that is edited. */
  readonly here: Occurrence;
  /** The place that it is linked to, or takes its words from. */
  readonly twin?: Occurrence;
  readonly outcome: Outcome;
  /** Whether the same place has had an offer of this fix already, for another twin. */
  readonly isFurther?: boolean;
}

/** Changes to the word at an index, as a writer might make them. */
const CHANGES: readonly ((word: string) => string)[] = [
  () => "42",
  (word) => `${word} never again`,
  () => "",
  () => "one other thing",
];

/** No workspace at rest has a stale copy, so one word of each verbatim repetition is changed in one of its places. */
function* carried(root: string, docs: Documents, finding: Finding, turn: number): Generator<Trial> {
  const twins = finding.occurrences;
  const first = twins[turn % twins.length]!;
  const page = docs.get(first.file)!;
  const index = turn % first.sentences.length;
  const sentence = first.sentences[index]!;
  const words = tokensOf(sentence.text).filter(({ type }) => type === "word");
  if (words.length < 4) return;
  const word = words[1 + ((turn * 7) % (words.length - 1))]!;
  const span = locateInSource(page.source, page.format, sentence, [word])[0]!;
  const newText = CHANGES[turn % CHANGES.length]!(word.text);
  const start = newText === "" && page.source[span.start - 1] === " " ? span.start - 1 : span.start;
  const changed = documentOf(page.file, applyEdits(page.source, [{ start, end: span.end, newText }]), page.format);
  const now = changed.sentences.find((each) => each.start === sentence.start);
  if (!now || changed.sentences.length !== page.sentences.length || now.text === sentence.text) return;
  const previousText = page.source.slice(sentence.start, sentence.end);
  const edited = { ...first, start: now.start, end: now.end, sentences: [now], previousText };
  const offers = new Offers(
    root,
    { ...docs, get: (file) => (file === page.file ? changed : docs.get(file)) },
    SITE_FILES,
  );
  for (const twin of twins.filter(({ file }) => file !== page.file)) {
    const own = twin.sentences[index]!;
    const here = { ...twin, start: own.start, end: own.end, sentences: [own] };
    yield { fix: "same change", here, twin: edited, outcome: offers.carried(edited, here) };
  }
}

/** Quiet findings have no quick fixes. */
export async function* trialsOf(workspace: Workspace): AsyncGenerator<Trial> {
  const { findings, documents: docs } = await workspace.analyse();
  const offers = new Offers(workspace.root, docs, SITE_FILES);
  const files = new Set<string>();
  const shown = findings.filter(({ quiet, generated, occurrences }) => !quiet && !generated && !occurrences[0]!.spot);
  for (const [turn, finding] of shown.entries()) {
    for (const here of finding.occurrences) {
      for (const [fix, all] of [
        ["link", offers.links(finding, here)],
        ["wording", offers.wordings(finding, here)],
      ] as const) {
        yield* all.map((offer, index) => ({ fix, here, ...offer, isFurther: index > 0 }));
      }
      const [block, file] = [offers.ignoreHere(here), files.has(here.file) ? undefined : offers.ignoreFile(here)];
      files.add(here.file);
      if (block) yield { fix: "ignore here", here, outcome: block };
      if (file) yield { fix: "ignore file", here, outcome: file };
    }
    if (finding.kind === "exact") yield* carried(workspace.root, docs, finding, turn);
  }
}
