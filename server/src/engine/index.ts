export { compare } from "./compare";
export { openWorkspace } from "./workspace";
