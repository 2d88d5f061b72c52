export { Cache, defaultCacheDirectory } from "./folder";
export { loadMemory, type Memory, NO_MEMORY, saveMemory } from "./memory";
export { RememberedProse } from "./prose";
