import { contentHash } from "../content";
import { Corpus, type StoredCorpus } from "../index/corpus";
import { MODEL_CODE, RULES_CODE } from "../io/cache";
import type { Model } from "../model/types";
import type { Judging } from "./criteria";
import { Results, type StoredResults } from "./results";

/** What each part was worked out with, besides the docs and the code that reads them. */
interface Keys {
  nodes: string;
  pairs: string;
  selection: string;
  criteria: string;
}

export interface StoredState extends StoredCorpus {
  readonly keys?: Keys;
  readonly results?: StoredResults;
}

function keyFor(...inputs: unknown[]): string {
  return contentHash(JSON.stringify(inputs));
}

/** The index and the results under one model. */
export class State {
  readonly corpus: Corpus;
  readonly results: Results;
  private readonly keys: Keys;

  /** Keeps those of the stored parts that hold for the model. */
  constructor(model: Model, { keys: old, statements, pages, ...rest }: StoredState) {
    const nodes = keyFor(MODEL_CODE, model.encoderHash, model.thresholds.hamming, model.thresholds.cosine);
    const pairs = keyFor(nodes, model.judgeId, model.ranker.verifier);
    const valid: StoredState =
      old?.pairs === pairs ? { ...rest, keys: old } : old?.nodes === nodes ? { nodes: rest.nodes } : {};
    this.keys = { selection: "", criteria: "", ...valid.keys, nodes, pairs };
    this.results = new Results(valid.results);
    this.corpus = new Corpus(model, this.results, { ...valid, statements, pages });
  }

  /** Puts in doubt whatever rests on settings that have changed. */
  adopt({ selectionKey, criteriaKey }: Judging): void {
    const { corpus, keys } = this;
    const criteria = keyFor(RULES_CODE, selectionKey, criteriaKey);
    if (keys.selection !== selectionKey) corpus.unsettleAll();
    if (keys.criteria !== criteria) {
      corpus.pairs.forgetLinks();
      this.results.restart(corpus.statements.all());
    }
    [keys.selection, keys.criteria] = [selectionKey, criteria];
  }

  /** Call when the corpus is settled. */
  store(): Required<StoredState> {
    return { ...this.corpus.store(), results: this.results.store(), keys: { ...this.keys } };
  }
}
