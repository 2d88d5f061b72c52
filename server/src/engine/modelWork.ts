// The steps of an update that run the model or the search, on worker threads if there is much to do.
import type { Corpus } from "../index/corpus";
import type { Pair } from "../index/pairs";
import type { Job } from "../io/workers/jobs";
import type { Runner, Work } from "../io/workers/runner";
import type { Progress, RunOptions } from "./types";

// What one core does in about ten milliseconds.
const TEXTS_PER_SLICE = 16;
const PAIRS_PER_SLICE = 8;
const QUESTIONS_PER_SLICE = 1;
const COMPARISONS_PER_SLICE = 3_000_000;

export class ModelWork {
  /** How many vectors, lists of neighbours and verdicts it has worked out. */
  done = 0;

  constructor(
    private readonly corpus: Corpus,
    private readonly runner: Runner,
  ) {}

  encode(run: RunOptions): Promise<void> {
    const {
      nodes,
      model: { width },
    } = this.corpus;
    nodes.vectors.reserve(nodes.unencoded.size);
    return this.run("encoding", run, {
      items: [...nodes.unencoded],
      itemsPerSlice: TEXTS_PER_SLICE,
      jobFor: (share) => ({ kind: "embed", texts: share.map((node) => nodes.textOf(node)) }),
      onResult: (share, vectors) =>
        share.forEach((node, at) => nodes.setVector(node, vectors.subarray(at * width, (at + 1) * width))),
    });
  }

  scan(run: RunOptions): Promise<void> {
    const { nodes, pairs } = this.corpus;
    const { items, comparisons } = nodes.vectors.plan();
    return this.run("searching", run, {
      items,
      itemsPerSlice: Math.max(1, (items.length * COMPARISONS_PER_SLICE) / (comparisons + 1)),
      jobFor: (share) => ({ kind: "scan", scan: nodes.vectors.jobFor(share) }),
      onResult: (share, triples) =>
        pairs.markUnpaired(nodes.vectors.absorb(share, triples).map((row) => nodes.atRow(row))),
    });
  }

  judge(unjudged: readonly Pair[], run: RunOptions): Promise<void> {
    const { pairs } = this.corpus;
    return this.run("judging", run, {
      items: unjudged,
      itemsPerSlice: PAIRS_PER_SLICE,
      jobFor: (share) => ({ kind: "judge", pairs: share.map((pair) => pairs.textsOf(pair)) }),
      onResult: (share, results) => share.forEach((pair, at) => pairs.setVerdict(pair, results[at]!)),
    });
  }

  /** Answers what the rules have asked. */
  answer(run: RunOptions): Promise<void> {
    const { verdicts } = this.corpus;
    return this.run("verifying", run, {
      items: [...verdicts.questions.values()],
      itemsPerSlice: QUESTIONS_PER_SLICE,
      jobFor: (questions) => ({ kind: "verify", questions }),
      onResult: (share, results) => share.forEach((question, at) => verdicts.set(question, results[at]!)),
    });
  }

  private run<Item, const Done extends Job>(
    phase: Progress["phase"],
    { signal, onProgress }: RunOptions,
    work: Work<Item, Done>,
  ): Promise<void> {
    let done = 0;
    const onResult: typeof work.onResult = async (items, result) => {
      await work.onResult(items, result);
      this.done += items.length;
      onProgress?.({ phase, done: (done += items.length), total: work.items.length });
    };
    return this.runner.run({ ...work, onResult }, signal);
  }
}
