export { coverageOf, FULL_COVERAGE, joinCoverage, type Coverage, type Edition } from "./coverage";
export { notesOnCoverage, notReadPhrase } from "./coverage-notes";
export { decodeText } from "./decode";
export { DocsFinder, type Listing } from "./finder";
export { MAXIMUM_FILE_BYTES, readDocument } from "./read";
export { findRoot, isWithin } from "./root";
export { LEFT_OUT, selectionOf, type LeftOut } from "./selection";
export { trustedStampOf } from "./stamp";
