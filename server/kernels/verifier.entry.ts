export { attend } from "./attention";
export { byteDense } from "./byteDense";
export { addAndNormalise, geluInPlace } from "./layers";
