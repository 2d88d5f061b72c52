export { decodeText } from "./decode";
export { DocsFinder, type Listing } from "./finder";
export { MAXIMUM_FILE_BYTES, readDocument } from "./read";
export { findRoot, isWithin } from "./root";
export { trustedStampOf } from "./stamp";
