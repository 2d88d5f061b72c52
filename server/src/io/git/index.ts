export { changesFrom, textAt, type Docs } from "./changes";
export { headStampOf, repositoryOf } from "./folder";
export { baseCommit, headOf, mergingCommits } from "./revisions";
export { docsOutsideCheckout } from "./sparse";
