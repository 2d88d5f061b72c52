// What fit.py learns from: each training and development query with the evidence on its shortlist, as JSON lines.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpack } from "../../models/recipe/sites";
import { Engine } from "../../server/src/engine/engine";
import { MIN_SHORTLIST } from "../../server/src/engine/search";
import { shortlistFor, sideOf, type Signals } from "../../server/src/engine/search/reading";
import { loadModelFor, Settings } from "../../server/src/engine/settings";
import type { Corpus } from "../../server/src/index/corpus";
import type { Page } from "../../server/src/index/page";
import { drawnFor, queriesBySite, rightPlaceFor, type Query, type Spot } from "./queries";

/** A training site is also asked this many of the next site's queries, which show what nothing looks like. */
const STRANGERS = 20;
/** A development query is also asked of a small workspace: the pages of this many queries. */
const FEW_PAGES = 3;

let shipped: ReturnType<typeof loadModelFor> | undefined;

function valuesOf(signals: Signals): number[] {
  return Object.values(signals).map((value) => Number(value.toFixed(3)));
}

async function choiceFor(
  corpus: Corpus,
  text: string,
  isRight: (page: Page, index: number) => boolean,
): Promise<object> {
  const { reading, candidates } = await shortlistFor(corpus, text, {
    count: MIN_SHORTLIST,
    leftOutOf: () => new Set(),
  });
  const evidence = reading.evidenceOf(candidates);
  return {
    names: [evidence[0]?.signals, reading.traits[0], evidence[0]?.matches[0]].map((one) => Object.keys(one ?? {})),
    query: text,
    sides: candidates.map(sideOf),
    signals: evidence.map(({ signals }) => valuesOf(signals)),
    traits: reading.traits.map(valuesOf),
    matches: evidence.map(({ matches }) => matches.map(valuesOf)),
    isRight: candidates.map(({ page, index }) => isRight(page, index)),
    paragraphs: candidates.map(({ page, index }) =>
      candidates.findIndex(
        (other) => other.page === page && (other.index === index || page.inOneBlock(other.index, index)),
      ),
    ),
  };
}

export async function writeChoices(work: string): Promise<void> {
  const file = join(work, "choices.jsonl");
  async function ask(
    site: string,
    own: readonly Query[],
    strangers: readonly Query[],
    isSmall: boolean,
  ): Promise<void> {
    const root = unpack(site, work);
    const paths = isSmall ? own.map(({ place }) => join(root, place.split(":")[0]!)) : undefined;
    const settings = new Settings(root, await (shipped ??= loadModelFor(root)), { baselineFile: false }, console.warn);
    const engine = new Engine(root, settings, { paths, threads: 0, cacheDirectory: !isSmall && join(work, "cache") });
    await engine.index({});
    const [corpus, documents] = [engine.corpus!, new Map<Page, Spot["document"]>()];
    const documentOf = (page: Page): Spot["document"] =>
      documents.get(page) ?? documents.set(page, page.document()).get(page)!;
    for (const query of [...own, ...strangers]) {
      const isOwn = query.site === site;
      const named = (name: string): Spot["document"] => documentOf(corpus.pages.byFile.get(name)!);
      const isRight = isOwn && rightPlaceFor(query, root, named);
      const drawn = isOwn && drawnFor(query, root, named)[1].text;
      const choice = await choiceFor(
        corpus,
        query.query,
        (page, index) => isRight && isRight({ document: documentOf(page), index }),
      );
      appendFileSync(file, `${JSON.stringify({ site, kind: query.kind, isOwn, isSmall, drawn, ...choice })}\n`);
    }
    await engine.dispose();
  }

  mkdirSync(work, { recursive: true });
  writeFileSync(file, "");
  for (const split of ["dev", "train"] as const) {
    const sites = [...queriesBySite(split)];
    for (const [at, [site, queries]] of sites.entries()) {
      const strangers = sites[(at + 1) % sites.length]![1];
      await ask(site, queries, split === "dev" ? strangers : strangers.slice(0, STRANGERS), false);
      for (let first = 0; split === "dev" && first < queries.length; first += FEW_PAGES)
        await ask(site, queries.slice(first, first + FEW_PAGES), strangers.slice(first, first + FEW_PAGES), true);
    }
  }
}
