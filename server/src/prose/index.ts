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
export type { Directive, Mark, Prose, Sample, Section, Sentence, Span } from "./types";
