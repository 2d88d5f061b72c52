// What a reader gets from a rendered page. It shares no code with the product's own reading.
import { Parser } from "htmlparser2";

export interface Item {
  /** A word or a mark; `¶` for the start of a block; or a tag, for an element that is more than its words. */
  readonly text: string;
  /** The blocks around it. */
  readonly blocks: string;
  /** The inline elements around it. */
  readonly inline: string;
}

export interface Rendered {
  readonly items: readonly Item[];
  readonly ids: ReadonlySet<string>;
  /** Absolute URLs, in order. */
  readonly links: readonly string[];
}

export const BLOCK_START = "¶";
const INLINE = new Set("a abbr b cite code dfn em i kbd mark s samp small span strong sub sup tt u var".split(" "));
/** These come and go with their words. */
const PLAIN_BLOCKS = /^(?:p|li|ul|ol|blockquote|div\.(?:paragraph|[uo]list).*)$/;
/** Sphinx numbers these through the page. */
const COUNTED_ID = /^(?:id|index-)\d+$/;

export function piecesOf(text: string): string[] {
  const plain = text.normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll("…", "...");
  return plain.replace(/[–—]|-{2,3}/g, "-").match(/[\p{L}\p{M}\p{N}]+|[^\s\u200b]/gu) ?? [];
}

export function readHtml(html: string, url: string): Rendered {
  const [items, ids, links] = [[] as Item[], new Set<string>(), [] as string[]];
  const open: { name: string; isInline: boolean; count: number }[] = [];
  let [blocks, inline, text] = ["", "", ""];
  const add = (each: string): void => void items.push({ text: each, blocks, inline });
  const flush = (): void => {
    piecesOf(text).forEach(add);
    text = "";
  };
  const locate = (): void => {
    [blocks, inline] = [false, true].map((wanted) =>
      open.flatMap(({ name, isInline }) => (isInline === wanted ? name : [])).join(" "),
    ) as [string, string];
  };
  new Parser(
    {
      ontext: (more) => (text += more),
      onopentag(tag, { id, name: anchor, href, class: classes, start, ...others }) {
        flush();
        for (const each of [id, anchor]) if (each !== undefined) ids.add(each);
        const address = href === undefined || !URL.canParse(href, url) ? href : new URL(href, url).href;
        if (address !== undefined) links.push(address);
        const parent = open.at(-1);
        // An item's number shows.
        const number = tag === "li" && parent?.name.startsWith("ol") ? `#${++parent.count}` : "";
        // Sphinx calls a list simple when each item is one paragraph.
        const kind = classes?.replace(/\bsimple\b/, "").trim();
        const name = `${tag}${kind ? `.${kind}` : ""}`;
        const isInline = INLINE.has(tag);
        const ownId = id && !COUNTED_ID.test(id) ? id : anchor;
        if (ownId) add(`<#${ownId}>`);
        if (others.title && tag !== "a") add(`<title ${others.title}>`);
        if (tag === "sup" && /footnote/.test(`${classes} ${id}`)) add("<note>");
        if (!isInline && tag !== "br")
          add(PLAIN_BLOCKS.test(name) ? BLOCK_START : `<${name} ${JSON.stringify(others)}>`);
        open.push({ name: name + number + (address ? `(${address})` : ""), isInline, count: Number(start ?? 1) - 1 });
        locate();
      },
      onclosetag() {
        flush();
        open.pop();
        locate();
      },
    },
    { recognizeSelfClosing: true },
  ).end(html);
  flush();
  return { items, ids, links };
}
