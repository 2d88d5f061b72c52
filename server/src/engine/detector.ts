import { Candidates, type Pair } from "../detect/candidates";
import type { VerdictOn } from "../detect/change";
import { finish } from "../collections";
import { contentHash } from "../content";
import { Corpus, type Statement } from "../detect/corpus";
import { Judgements, type Judgement } from "../detect/judgements";
import { numbersOf } from "../detect/numbers";
import type { TextPair } from "../model/types";
import { countWords } from "../prose";
import type { Memory } from "../io/cache";
import { ignoresPhrase } from "../io/configuration";
import type { Configuration } from "../io/configuration/types";
import { breathe, paced } from "../io/pace";
import type { Job } from "../io/workers/jobs";
import type { Runner, Work } from "../io/workers/runner";
import { nameFrom } from "./paths";
import { RoundCache } from "./roundCache";
import type { Document, JudgedPair, Progress, RunOptions } from "./types";

// What one core does in about ten milliseconds.
const TEXTS_PER_SLICE = 16;
const PAIRS_PER_SLICE = 8;
const COMPARISONS_PER_SLICE = 3_000_000;
/** How many near sentences may be twins of one that has been edited. Its new version is usually among them. */
const TWIN_CANDIDATES = 6;

/** Takes documents through to judged pairs, doing only the work that their changes call for. */
export class Detector {
  readonly corpus: Corpus;
  readonly candidates: Candidates;
  /** How many vectors, lists of neighbours and verdicts have been worked out since `takeMemory`. */
  unsaved = 0;
  private readonly judgements: Judgements;
  private rememberedVectors: Memory["vectors"];
  private rememberedNeighbours: Memory["neighbours"];
  /** For `neighboursOf` and `ask`, since each round mostly wants what the last one did. */
  private readonly outsideVectors = new RoundCache<Int8Array>();
  private readonly asked = new RoundCache<Judgement>();

  constructor(
    private readonly root: string,
    readonly runner: Runner,
    readonly configuration: Configuration,
    { vectors, neighbours, verdicts }: Memory,
  ) {
    this.corpus = new Corpus((sentence) => ignoresPhrase(configuration, sentence));
    this.candidates = new Candidates(
      runner.model,
      ({ words, hash, text }) =>
        words >= configuration.minimumWords && (this.rememberedVectors.has(hash) || runner.model.understands(text)),
    );
    this.judgements = new Judgements(verdicts);
    this.rememberedVectors = vectors;
    this.rememberedNeighbours = neighbours;
  }

  /** False if the configuration would choose other sentences than this detector did. */
  suits({ minimumWords, ignorePhrases }: Configuration): boolean {
    const own = this.configuration;
    return minimumWords === own.minimumWords && ignorePhrases.join("\n") === own.ignorePhrases.join("\n");
  }

  /** Good until the next `index`. */
  async takeMemory(): Promise<Memory> {
    this.unsaved = 0;
    const vectors = await paced(this.candidates.vectors());
    for (const [hash, vector] of this.rememberedVectors) vectors.set(hash, vector);
    const neighbours = await paced(this.candidates.neighbours());
    return { vectors, neighbours, verdicts: await paced(this.judgements.verdicts()) };
  }

  /** Takes in the documents that have changed, and encodes their new sentences. */
  async index(documents: ReadonlyMap<string, Document>, options: RunOptions): Promise<void> {
    await this.take(documents, options);
    await this.encode(options);
    if (this.rememberedNeighbours.size > 0) await paced(this.candidates.restoreNeighbours(this.rememberedNeighbours));
    this.rememberedNeighbours = new Map();
  }

  /** Call after `index`. Returns all the candidate pairs, judged. */
  async match(options: RunOptions): Promise<Pair[]> {
    const { candidates, judgements } = this;
    await this.pair(options);
    const pairs = await paced(candidates.pairs());
    await paced(judgements.sweep(pairs, this.asked.values()));
    await this.judgeOpen(options);
    return pairs;
  }

  /** Like `match`, but returns only the pairs that may have come since `endRound`. */
  async matchRecent(options: RunOptions): Promise<Pair[]> {
    await this.pair(options);
    await this.judgeOpen(options);
    return this.candidates.recentPairs();
  }

  /** Call when a whole report is done. */
  endRound(): void {
    this.candidates.forgetRecent();
    this.judgements.forgetRemembered();
    this.outsideVectors.endRound();
    this.asked.endRound();
  }

  /** Call after `match`. For texts that need not be in the corpus, the near statements that name the same numbers. */
  async neighboursOf(texts: readonly string[], options: RunOptions): Promise<Map<string, Statement[]>> {
    const { model } = this.runner;
    const neighbours = new Map(texts.map((text): [string, Statement[]] => [text, []]));
    for (const text of neighbours.keys()) {
      if (countWords(text) < this.configuration.minimumWords || !model.understands(text)) continue;
      options.signal?.throwIfAborted();
      const [vector, numbers] = [this.outsideVectors.get(text) ?? model.embed([text]), numbersOf(text)];
      const nodes = this.candidates.nearest(vector, TWIN_CANDIDATES, model.thresholds);
      this.outsideVectors.set(text, vector);
      neighbours.set(
        text,
        nodes.flatMap(({ members }) => members.find((member) => member.numbers === numbers) ?? []),
      );
      await breathe();
    }
    return neighbours;
  }

  /** Call after `match`, with the other pairs that want a verdict. */
  async ask(pairs: readonly TextPair[], options: RunOptions): Promise<VerdictOn> {
    const { judgements, runner, asked } = this;
    const phraseOf = (text: string): Pick<Statement, "text" | "hash"> => ({ text, hash: contentHash(text) });
    for (const [a, b] of pairs) {
      const key = `${a}\n${b}`;
      if (!asked.get(key) && runner.model.understands(a) && runner.model.understands(b))
        asked.set(key, judgements.of(phraseOf(a), phraseOf(b)));
      await breathe();
      options.signal?.throwIfAborted();
    }
    await this.judgeOpen(options);
    return (a, b) => asked.get(`${a}\n${b}`)?.verdict;
  }

  /** The pairs of different sentences that have a verdict, each once, in the order of their hashes. */
  judgedPairs(): JudgedPair[] {
    const byKey = new Map<string, JudgedPair>();
    for (const { a, b, judgement } of finish(this.candidates.pairs())) {
      const { key, verdict } = judgement;
      const [first, second] = a.hash < b.hash ? [a, b] : [b, a];
      // While a run is under way, a pair may still hold the verdict on an earlier spelling.
      if (verdict && a !== b && key === first.hash + second.hash)
        byKey.set(key, { a: first.text, b: second.text, verdict });
    }
    return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
  }

  private async take(documents: ReadonlyMap<string, Document>, { signal }: RunOptions): Promise<void> {
    const { corpus } = this;
    for (const document of documents.values()) {
      if (corpus.pages.get(document.file)?.text === document) continue;
      signal?.throwIfAborted();
      await paced(corpus.set(nameFrom(this.root, document.file), document));
    }
    for (const file of corpus.pages.keys()) if (!documents.has(file)) corpus.delete(file);
    await paced(this.candidates.update(await paced(corpus.settle())));
  }

  private async encode(options: RunOptions): Promise<void> {
    const { candidates } = this;
    const { width } = this.runner.model;
    candidates.index.reserve(candidates.unencoded.size);
    for (const node of this.rememberedVectors.size > 0 ? candidates.unencoded : []) {
      const vector = this.rememberedVectors.get(node.hash);
      if (vector) candidates.setVector(node, vector);
      await breathe();
    }
    this.rememberedVectors = new Map();

    await this.run("encoding", options, {
      items: [...candidates.unencoded],
      itemsPerSlice: TEXTS_PER_SLICE,
      jobFor: (nodes) => ({ kind: "embed", texts: nodes.map(({ members }) => members[0]!.text) }),
      onResult: (nodes, vectors) => {
        nodes.forEach((node, at) => candidates.setVector(node, vectors.subarray(at * width, (at + 1) * width)));
        this.unsaved += nodes.length;
      },
    });
  }

  private async scan(options: RunOptions): Promise<void> {
    const { index } = this.candidates;
    const { items, comparisons } = index.plan();
    await this.run("searching", options, {
      items,
      itemsPerSlice: Math.max(1, (items.length * COMPARISONS_PER_SLICE) / (comparisons + 1)),
      jobFor: (share) => ({ kind: "scan", scan: index.jobFor(share) }),
      onResult: (share, triples) => {
        this.candidates.absorbScan(share, triples);
        this.unsaved += share.length;
      },
    });
  }

  private async pair(options: RunOptions): Promise<void> {
    await this.scan(options);
    await paced(this.candidates.pair(this.judgements));
  }

  private judgeOpen(options: RunOptions): Promise<void> {
    const { judgements } = this;
    return this.run("judging", options, {
      items: [...judgements.open],
      itemsPerSlice: PAIRS_PER_SLICE,
      jobFor: (open) => ({ kind: "judge", pairs: open.map(([, texts]) => texts) }),
      onResult: (open, verdicts) => {
        open.forEach(([judgement], at) => judgements.record(judgement, verdicts[at]!));
        this.unsaved += open.length;
      },
    });
  }

  private run<Item, const Done extends Job>(
    phase: Progress["phase"],
    { signal, onProgress }: RunOptions,
    work: Work<Item, Done>,
  ): Promise<void> {
    let done = 0;
    const onResult: typeof work.onResult = (items, result) => {
      work.onResult(items, result);
      onProgress?.({ phase, done: (done += items.length), total: work.items.length });
    };
    return this.runner.run({ ...work, onResult }, signal);
  }
}
