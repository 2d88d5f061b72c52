import { dirname, join } from "node:path";
import { generatedId, type Title } from "../../prose";
import { isPlain, sourceOf } from "../anchors";
import { pathFrom, relativeUrl } from "../paths";
import type { Address, Page, Site, Surroundings } from "../types";

/** An attribute that has been unset is false. */
export type Attributes = ReadonlyMap<string, string | false>;

/** Asciidoctor replaces these with entities, which it leaves out of an ID. */
const REPLACED = /--|\.\.\.|[-=]>|<[-=]|\((?:C|R|TM)\)|&\S|[~^]|\s\s|<</;

export function attributesIn(source: string): Attributes {
  const entries = source.matchAll(/^\uFEFF?:(!?)(\w[\w-]*)(!?):(?:[ \t](.*))?$/gm);
  return new Map(
    [...entries].map(([, before, name, after, value]) => [name!, before || after ? false : (value ?? "").trim()]),
  );
}

/** `attributesAt` gives those in force at an offset, or nothing if they cannot be known. */
export function idOf(
  page: Page,
  title: Title,
  attributesAt: (at: number) => Attributes | undefined,
): string | undefined {
  // The document's own title has no anchor.
  if (title === page.titles[0] && title.level === 1) return undefined;
  if (title.id !== undefined) return title.id.includes("{") ? undefined : title.id;
  const attributes = attributesAt(title.start);
  if (!attributes || attributes.get("sectids") === false) return undefined;
  if (!isPlain(page, title) || REPLACED.test(sourceOf(page, title))) return undefined;
  const [prefix, separator] = ["idprefix", "idseparator"].map((name) => {
    const value = attributes.get(name);
    return typeof value === "string" ? value : "_";
  }) as [string, string];
  const idFor = (each: Title): string => each.id ?? generatedId(each.text, prefix, separator);
  const id = idFor(title);
  const earlier = page.titles.filter((other, index) => other.start < title.start && (index > 0 || other.level > 1));
  const count = earlier.filter((other) => idFor(other) === id).length;
  const numbered = count === 0 ? id : `${id}${separator.slice(0, 1)}${count + 1}`;
  const isTaken =
    earlier.some((other) => idFor(other) === numbered) ||
    [`[[${numbered}]`, `[[${numbered},`, `[#${numbered}]`].some((anchor) => page.source.includes(anchor));
  return isTaken || !/\p{L}/u.test(id) || id.includes("{") ? undefined : numbered;
}

/** `path` is "" within a page, where a title can stand for an ID that is not known. */
export function xrefAddress(
  path: string,
  to: Page,
  title: Title | undefined,
  id: string | undefined,
): Address | undefined {
  if (/[\s[]/.test(path)) return undefined;
  if (!title) return { form: "xref", target: path };
  if (id !== undefined) return { form: "xref", target: path === "" && !/[.:]/.test(id) ? id : `${path}#${id}` };
  const isNatural = title.level > 1 && /^\p{Lu}[\p{L}\d]*(?:[ -][\p{L}\d]+)*$/u.test(sourceOf(to, title));
  const isOnly = to.titles.filter(({ text }) => text === title.text).length === 1;
  return path === "" && isNatural && isOnly ? { form: "title", target: title.text } : undefined;
}

/** Asciidoctor alone, which converts each document with what it includes. */
export function asciidoctorSite(root: string, around: Surroundings): Site {
  return {
    generator: "asciidoctor",
    folder: root,
    publishes: ({ format }) => format === "asciidoc",
    addressOf(from, to, title) {
      const [book] = around.includersOf(to.file);
      const shared = [root, dirname(to.file)].map((folder) => around.read(join(folder, ".asciidoctorconfig")) ?? "");
      const attributesAt = (offset: number): Attributes | undefined => {
        const before = [...shared, book?.source ?? "", to.source.slice(0, offset)].join("\n");
        // A header that is included may set anything, and so may a condition.
        const isInDoubt =
          /^ifn?def::.*(?:\r?\n:.*)*:id(?:prefix|separator):|^include::.*(?:attr|setting|header|config)/m;
        return isInDoubt.test(before) ? undefined : attributesIn(before);
      };
      const id = title && idOf(to, title, attributesAt);
      if (!book) return xrefAddress(from.file === to.file ? "" : pathFrom(dirname(from.file), to.file), to, title, id);
      // A chapter is no page of its own, and its generated IDs are numbered through the whole book.
      const isInBook = from.file === book.file || around.includersOf(from.file).some(({ file }) => file === book.file);
      const chapterId = title?.id ?? (title && !around.isTitleShared(title.text, to.file) ? id : undefined);
      if (isInBook) return title && xrefAddress("", to, title, chapterId);
      return xrefAddress(relativeUrl(from.file, book.file), to, title, chapterId);
    },
  };
}
