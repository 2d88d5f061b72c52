export { editionsOf, type Edition } from "./editions";
export { attributesIn } from "./generators/asciidoctor";
export { resourceOf } from "./generators/antora";
export { partialsFor, type Partials } from "./partials";
export { pathFrom, routeOf } from "./paths";
export { frontMatterEnd, frontMatterOf, textAt } from "./settings";
export { readPage, Sites } from "./sites";
export type { Address, Docs, Files, Page, Site, Source } from "./types";
