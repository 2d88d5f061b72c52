export { directiveComment, formatOf } from "./formats";
export { countWords, IDENTITY_VERSION, identityOf } from "./identity";
export { ProseLimitError } from "./limits";
export { LineIndex } from "./line-index";
export { locateInSource, readProse } from "./read";
export type { Directive, Format, Prose, Section, Sentence, Span } from "./types";
