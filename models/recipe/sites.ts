// The training and development workspaces, read as the product reads them.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { Page, parsePage, respell } from "../../server/src/index/page";
import { DEFAULT_CONFIGURATION } from "../../server/src/io/configuration/defaults";
import { DocsFinder, readDocument } from "../../server/src/io/files";
import { formatOf, identityOf, ProseLimitError } from "../../server/src/prose";
import type { Copy } from "../../server/src/rules/features";
import { DATA_FOLDER, DEVELOPMENT_SOURCES } from "./data";

/** Unpacks it into the work folder, once, and returns its root. */
export function unpack(site: string, work: string): string {
  const archives = join(DATA_FOLDER, "docs", DEVELOPMENT_SOURCES.has(site) ? "dev-workspaces" : "train-workspaces");
  const folder = join(work, "sites");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, site))) execFileSync("tar", ["xzf", join(archives, `${site}.tar.gz`), "-C", folder]);
  return join(folder, site);
}

export class Site {
  readonly pages = new Map<string, Page>();
  private readonly texts: string[] = [];
  private readonly statements: number[] = [];
  private readonly byIdentity = new Map<string, number>();
  private readonly copies: number[] = [];

  static async read(root: string): Promise<Site> {
    const site = new Site();
    for (const file of (await new DocsFinder(root, DEFAULT_CONFIGURATION).list([root])).files) {
      const read = await readDocument(file);
      try {
        if ("source" in read) site.add(relative(root, file), read.source);
      } catch (error) {
        if (!(error instanceof ProseLimitError)) throw error;
      }
    }
    return site;
  }

  /** The sentence at a position such as "12:40", as the labels give it. */
  at(name: string, position: string): Copy | undefined {
    const page = this.pages.get(name);
    if (!page) return undefined;
    const [line, character] = position.split(":").map(Number) as [number, number];
    const document = page.document();
    const offset = document.offsetAt({ line, character });
    const index = document.sentences.findIndex(({ start, end }) => start <= offset && offset <= end);
    return index < 0 ? undefined : { page, index, copies: this.copies[page.statementAt(index)]! };
  }

  /** The place as it would be with another sentence in it. */
  withText({ page, index }: Copy, text: string): Copy {
    const own = page.spellingAt(index);
    const changed = new Page(page.facts, page.data, {
      textOf: (spelling) => (spelling === own ? text : this.texts[spelling]!),
      statementOf: (spelling) => (spelling === own ? -1 - own : this.statements[spelling]!),
    });
    return { page: changed, index, copies: 1 };
  }

  /** Adds a page, and gives the places in it of these sentences. */
  pageWith(name: string, source: string, texts: readonly string[]): Copy[] {
    const page = this.add(name, source);
    const places = Array.from({ length: page.length }, (_, index) => ({ page, index, copies: 1 }));
    return places.filter(({ index }) => texts.includes(page.textAt(index)));
  }

  private add(name: string, source: string): Page {
    const format = formatOf(name)!;
    const parsed = parsePage(source, format);
    parsed.texts.forEach((text, index) => {
      const statement = this.byIdentity.get(identityOf(text)) ?? this.byIdentity.size;
      this.byIdentity.set(identityOf(text), statement);
      this.copies[statement] = (this.copies[statement] ?? 0) + 1;
      respell(parsed, index, this.texts.push(text) - 1);
      this.statements.push(statement);
    });
    const facts = { id: this.pages.size, file: name, name, format, hash: "", includes: [], isMarkedGenerated: false };
    const spellings = { textOf: (at: number) => this.texts[at]!, statementOf: (at: number) => this.statements[at]! };
    const page = new Page(facts, parsed, spellings);
    this.pages.set(name, page);
    return page;
  }
}
