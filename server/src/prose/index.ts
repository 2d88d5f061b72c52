export { generatedId } from "./asciidoc/ids";
export { directiveComment, FORMAT_NAMES, formatOf, formatOfLanguage, lightened, type Format } from "./formats";
export {
  countWords,
  firstIdentityOf,
  formerIdentityOf,
  IDENTITY_VERSION,
  identityOf,
  splitUnspaced,
  UNSPACED,
} from "./identity";
export { includedPathsIn } from "./includes";
export { ProseLimitError } from "./limits";
export { LineIndex } from "./line-index";
export { sentencesOf } from "./loose";
export { ICON } from "./notation";
export { readFragment, readProse } from "./read";
export { linesOfSample, type CodeLine } from "./samples";
export { locateInSource, readStructure, type Structure, type Title } from "./structure";
export type { Cell, Directive, Mark, Prose, ProseWithTables, Sample, Section, Sentence, Span, Table } from "./types";
