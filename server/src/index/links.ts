import { posix } from "node:path";
import type { Page } from "./page";

export type Address = Pick<Page, "name" | "folder">;

const HAS_OWN_START = /^(?:[a-z][\w+.-]*:|[/{])/i;

/** Equal for links that lead to one place, on whichever pages they stand. `link` is one of `Sentence.links`. */
export function destinationOf(link: string, { name, folder }: Address): string {
  const [, path = "", rest = ""] = /^([^#?]*)(.*)$/s.exec(link)!;
  const whole = HAS_OWN_START.test(path) ? path : path === "" ? name : posix.join(folder, path);
  return whole.replace(/\.(?:mdx?|rst|adoc|html)$/, "").replace(/\/(?:index|README)?$/, "") + rest;
}

/** Whether a link in one page leads to another. A link from the site's top lacks the folders above that. */
export function leadsTo(link: string, from: Address, to: Address): boolean {
  return `/${destinationOf("", to)}`.endsWith(`/${destinationOf(link, from).replace(/^\/|#.*/g, "")}`);
}
