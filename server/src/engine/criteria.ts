import { contentHash } from "../content";
import type { Selection } from "../index/corpus";
import { ignoresPhrase, zoneOf } from "../io/configuration";
import type { Configuration } from "../io/configuration/types";
import type { Edition } from "../io/files";
import type { Model } from "../model/types";
import type { Criteria, Thresholds } from "../passages/criteria";
import type { Kept, Labels } from "../passages/decisions";
import { Editions } from "../passages/editions";
import conflictWeights from "../rules/conflict/weights.json";

/** The settings as the index and the rules take them. A key changes whenever its part does. */
export interface Judging {
  readonly selection: Selection;
  readonly selectionKey: string;
  readonly criteria: Criteria;
  readonly criteriaKey: string;
}

/** No probability reaches it. */
const NEVER = 2;
/** Chosen on the training and development sites. */
const DRIFT_WORTH = { low: 0.85, normal: 0.75, high: 0.4 };

export function thresholdsOf(
  { severity, sensitivity, threshold }: Configuration,
  { thresholds, ranker }: Model,
): Thresholds {
  const { same, overlap, ...level } = ranker.levels[sensitivity];
  const twin = threshold ?? same;
  // With paraphrases off, one reworded copy must not take the verbatim copies beside it out of the report.
  const match = severity.paraphrase === "off" ? NEVER : twin;
  const inPassage = threshold === undefined && match !== NEVER ? ranker.levels.high.same : match;
  const partial = severity.overlap === "off" ? NEVER : Math.max(overlap, threshold ?? 0);
  return {
    ...level,
    match,
    inPassage,
    twin,
    overlap: partial,
    stock: thresholds.stock,
    driftWorth: DRIFT_WORTH[sensitivity],
    conflict: severity.conflict === "off" ? NEVER : conflictWeights.lines[sensitivity],
  };
}

export function judgingFor(
  configuration: Configuration,
  model: Model,
  labels: Labels,
  kept: Kept,
  keptApart: readonly Edition[] = [],
): Judging {
  const { minimumWords, ignorePhrases, separate } = configuration;
  const thresholds = thresholdsOf(configuration, model);
  const editions = new Editions(keptApart);
  const chosen = separate?.length ? (name: string) => zoneOf(configuration, name) : undefined;
  return {
    selection: { minimumWords, isIgnored: (text) => ignoresPhrase(configuration, text) },
    selectionKey: contentHash(JSON.stringify([minimumWords, ignorePhrases])),
    criteria: {
      minimumWords,
      thresholds,
      labels,
      kept,
      editions,
      zoneOf: editions.isEmpty ? chosen : (name) => editions.zoneOf(name),
    },
    criteriaKey: contentHash(
      JSON.stringify([thresholds, model.id, model.ranker, separate, keptApart, labels.rows(), kept.entries]),
    ),
  };
}
