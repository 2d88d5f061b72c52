export { MODEL_CODE, RULES_CODE } from "./code.generated";
export { Cache, defaultCacheDirectory } from "./folder";
