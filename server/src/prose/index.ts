export { generatedId } from "./asciidoc/ids";
export { directiveComment, formatOf } from "./formats";
export { countWords, IDENTITY_VERSION, identityOf } from "./identity";
export { ProseLimitError } from "./limits";
export { LineIndex } from "./line-index";
export { readProse } from "./read";
export { linesOfSample, type CodeLine } from "./samples";
export { locateInSource, readStructure, type Structure, type Title } from "./structure";
export type { Directive, Format, Mark, Prose, Sample, Section, Sentence, Span } from "./types";
