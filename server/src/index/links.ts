import { posix } from "node:path";
import type { Page } from "./page";

const HAS_OWN_START = /^(?:[a-z][\w+.-]*:|[/{])/i;

/** Equal for links that lead to one place, on whichever pages they stand. `link` is one of `Sentence.links`. */
export function destinationOf(link: string, { name, folder }: Page): string {
  const [, path = "", rest = ""] = /^([^#?]*)(.*)$/s.exec(link)!;
  const whole = HAS_OWN_START.test(path) ? path : path === "" ? name : posix.join(folder, path);
  return whole.replace(/\.(?:mdx?|rst|adoc|html)$/, "").replace(/\/(?:index|README)?$/, "") + rest;
}
