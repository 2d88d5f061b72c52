// The library: what `import ... from "sayonce"` gives.
export { compare, openWorkspace } from "./engine";
export { InputError } from "./errors";
export { findRoot } from "./io/files";
export { loadModel } from "./io/modelStore";

export type { Finding, Generated, Kind, Occurrence, Position, QuietReason, Range, Spot } from "./rules/finding";
export type {
  AnalyseOptions,
  Analysis,
  CompareOptions,
  Comparison,
  Document,
  Documents,
  Indexed,
  JudgedPair,
  Nearest,
  Progress,
  RunOptions,
  SearchHit,
  SearchOptions,
  Workspace,
  WorkspaceOptions,
} from "./engine/types";
export type {
  LocatedSection,
  Piece,
  Relation,
  Row,
  SectionName,
  SectionPair,
  SectionSide,
  SideBySide,
} from "./report/sections/types";
export type { ExplainedWord, Explanation, Label, Model, Opinion, Side, Verdict } from "./model/types";
export type { Format } from "./prose/formats";
export type { Section, Sentence } from "./prose/types";
export type { Configuration, ConfigurationProblem, Severity } from "./io/configuration/types";
export type { Coverage, Edition } from "./io/files";
export type { StoredProblem } from "./io/stored";
