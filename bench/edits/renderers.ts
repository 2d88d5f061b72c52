// Each renders one page of a site from any source, in a process that lasts.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { createInterface } from "node:readline";
import GithubSlugger from "github-slugger";
import { load, PYTHON, TOOLS } from "./tools";

export interface Output {
  readonly html: string;
  /** Warnings and errors, without their line numbers. */
  readonly problems?: readonly string[];
}

export interface Renderer {
  /** `path` is from the published folder. */
  render(path: string, source: string): Output | Promise<Output>;
  close?(): void;
}

/** `paths` are those of all the pages. */
export type RendererMaker = (folder: string, paths: readonly string[]) => Renderer | Promise<Renderer>;

const withoutFrontMatter = (source: string): string => source.replace(/^---\n[^]*?\n---\n/, "");

export function python(generator: "mkdocs" | "sphinx"): RendererMaker {
  return (folder) => {
    const child = spawn(PYTHON, [join(__dirname, "render.py"), generator, folder], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    return {
      async render(path, source) {
        child.stdin.write(`${JSON.stringify([path, source])}\n`);
        return JSON.parse((await lines.next()).value as string) as Output;
      },
      close: () => child.stdin.end(),
    };
  };
}

interface MarkdownIt {
  use(plugin: unknown, ...options: unknown[]): MarkdownIt;
  render(source: string, environment?: object): string;
}

/** CommonMark with tables and containers, and GitHub's anchors. */
export const markdownIt: RendererMaker = async () => {
  const { default: create } = await load<{ default: (options: object) => MarkdownIt }>("markdown-it");
  const { default: container } = await load<{ default: unknown }>("markdown-it-container");
  const parser = create({ html: true }).use(container, "box", { validate: () => true });
  return {
    render(_path, source) {
      const slugger = new GithubSlugger();
      const html = parser
        .render(withoutFrontMatter(source))
        .replace(/<(h\d)>(.*?)<\/h/g, (_all, tag: string, title: string) => {
          return `<${tag} id="${slugger.slug(title.replace(/<[^>]*>|&\w+;/g, ""))}">${title}</h`;
        });
      return { html };
    },
  };
};

export const vitePress: RendererMaker = async (folder) => {
  type Create = (folder: string, options: object) => Promise<MarkdownIt>;
  const { createMarkdownRenderer } = await load<{ createMarkdownRenderer: Create }>("vitepress");
  const parser = await createMarkdownRenderer(folder, { highlight: () => "" });
  return {
    // Each code group's tabs get random names.
    render: (path, source) => ({
      html: parser
        .render(source, { path: join(folder, path), relativePath: path })
        .replace(/"(?:group|tab)-[\w-]{5,7}"/g, '""'),
    }),
  };
};

interface Node {
  readonly type: string;
  readonly tagName?: string;
  readonly name?: string | null;
  readonly value?: string;
  readonly properties?: Record<string, unknown>;
  readonly attributes?: readonly { name?: string; value?: string | { value: string } | null }[];
  readonly children?: readonly Node[];
}

/** Components stay as elements. A comment in a heading is its anchor, as on react.dev. */
function htmlOf({ type, tagName, name, value = "", properties, attributes, children = [] }: Node): string {
  const escape = (text: string): string => text.replace(/[&<"]/g, (found) => `&#${found.charCodeAt(0)};`);
  if (type === "text" || type.endsWith("Expression"))
    return value.startsWith("/*") && type !== "text" ? "" : escape(value);
  const [tag, inner] = [tagName ?? name, children.map(htmlOf).join("")];
  const pairs = Object.entries(properties ?? {}).map(([key, each]) => [
    key.replace("className", "class"),
    String(each),
  ]);
  pairs.push(
    ...(attributes ?? []).map((each) => [
      each.name ?? "",
      (typeof each.value === "object" ? each.value?.value : each.value) ?? "",
    ]),
  );
  const id = /^h\d$/.test(tag ?? "") && /^\/\*(.*)\*\/$/.exec(children.at(-1)?.value ?? "")?.[1];
  if (id) pairs.push(["id", id]);
  return tag ? `<${tag}${pairs.map(([key, each]) => ` ${key}="${escape(each!)}"`).join("")}>${inner}</${tag}>` : inner;
}

/**
 * MDX's parser is slow, so a page's unchanged sections are not parsed again. That is done only where the page's first
 * source, taken in sections, gives the same HTML as it does whole.
 */
function bySection(render: (source: string) => Promise<Output>): Renderer {
  const [outputs, isDivisible] = [new Map<string, Output>(), new Map<string, boolean>()];
  const inSections = async (source: string): Promise<Output> => {
    const all: Output[] = [];
    for (const section of source.split(/(?<=\n\n)(?=#{2,3} )/)) {
      if (!outputs.has(section)) outputs.set(section, await render(section));
      all.push(outputs.get(section)!);
    }
    return { html: all.map(({ html }) => html).join("\n"), problems: all.flatMap(({ problems = [] }) => problems) };
  };
  return {
    async render(path, source) {
      if (!isDivisible.has(path))
        isDivisible.set(path, (await render(source)).html === (await inSections(source)).html);
      return isDivisible.get(path) ? inSections(source) : render(source);
    },
  };
}

export const mdx: RendererMaker = async () => {
  interface Processor {
    parse(source: string): unknown;
    run(tree: unknown): Promise<unknown>;
  }
  const { createProcessor } = await load<{ createProcessor: (options: object) => Processor }>("@mdx-js/mdx");
  const { default: gfm } = await load<{ default: unknown }>("remark-gfm");
  let html = "";
  // What follows this step only turns the tree into JavaScript.
  const capture =
    () =>
    (tree: Node): Node => ((html = htmlOf(tree)), { type: "root", children: [] });
  const processor = createProcessor({ remarkPlugins: [gfm], rehypePlugins: [capture] });
  return bySection(async (source) => {
    try {
      await processor.run(processor.parse(withoutFrontMatter(source)));
      return { html };
    } catch (error) {
      return { html: "", problems: [String(error).replace(/\d+/g, "")] };
    }
  });
};

/** Builds a book of the one page. */
export const mdBook: RendererMaker = (folder) => {
  const book = mkdtempSync(`${folder}-`);
  writeFileSync(join(book, "book.toml"), "[output.html]\nsearch.enable = false\nprint.enable = false\n");
  return {
    render(path, source) {
      rmSync(join(book, "src"), { recursive: true, force: true });
      mkdirSync(dirname(join(book, "src", path)), { recursive: true });
      writeFileSync(join(book, "src", path), source);
      writeFileSync(join(book, "src/SUMMARY.md"), `- [Page](${path})\n`);
      execFileSync(join(TOOLS, "programs/bin/mdbook"), ["build", book], { stdio: "ignore" });
      const page = readFileSync(join(book, "book", path.replace("README", "index").replace(/md$/, "html")), "utf8");
      return { html: /<main>([^]*)<\/main>/.exec(page)![1]! };
    },
    close: () => rmSync(book, { recursive: true }),
  };
};

/** Antora's own catalog and Asciidoctor, with a playbook that changes the generated IDs, as one in another repository may. */
export const antora: RendererMaker = async (folder, paths) => {
  interface File {
    path: string;
    contents: Buffer;
    pub?: object;
  }
  interface Catalog {
    getFiles(): File[];
  }
  const classify = (await load<{ default: (...all: unknown[]) => Catalog }>("@antora/content-classifier")).default;
  const loadPage = (await load<{ default: (...all: unknown[]) => { convert(): string } }>("@antora/asciidoc-loader"))
    .default;
  const { configureLogger } = (
    await load<{ default: { configureLogger: (options: object) => void } }>("@antora/logger")
  ).default;
  let problems: string[] = [];
  const write = (line: string): number => problems.push((JSON.parse(line) as { msg: string }).msg);
  configureLogger({ level: "warn", format: "json", destination: { write } });
  const files = paths.map((path) => {
    const src = {
      path,
      basename: basename(path),
      stem: basename(path, ".adoc"),
      extname: extname(path),
      mediaType: "text/asciidoc",
    };
    return { path, contents: readFileSync(join(folder, path)), src };
  });
  // The playbook would define these addresses too. A page's own value holds against one that ends in `@`.
  const names = files.flatMap(({ contents }) => contents.toString().match(/(?<=\{)url-[\w-]+(?=\})/g) ?? []);
  const urls = Object.fromEntries(names.map((name) => [name, `https://${name}.invalid@`]));
  const settings = { attributes: { ...urls, idprefix: "", idseparator: "-" } };
  const catalog = classify({ site: {}, urls: {} }, [{ name: "docs", version: "", title: "Docs", files }], settings);
  return {
    render(path, source) {
      problems = [];
      const file =
        catalog.getFiles().find((each) => each.path === path) ??
        catalog.getFiles().find((each) => each.path.includes("/pages/"));
      // A partial is not published, and its links need an address to start from.
      const pub = file!.pub ?? { url: `/docs/${path.replace(/^modules\/(?:ROOT\/)?/, "")}` };
      const page = Object.assign(Object.create(file!) as File, { contents: Buffer.from(source), pub });
      // The workspace lacks the site's other components. A link to one is the same link from any page.
      const html = loadPage(page, catalog, settings).convert();
      return { html: html.replace(/href="#(?=[^"]*" class="[^"]*unresolved)/g, 'href="missing:'), problems };
    },
  };
};
