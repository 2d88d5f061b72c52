// Extracts real passages with the command, and renders each page that this touches with the site's own generator.
// Usage: npm run bench:includes -- [WORKSPACE...]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readHtml } from "./edits/html";
import type { RendererMaker } from "./edits/renderers";
import { SITES, type BenchSite } from "./edits/sites";
import { load } from "./edits/tools";
import { unpackWorkspace } from "./workspaces";

const PASSAGES = 5;
const CLI = resolve("dist/cli.js");

interface Reported {
  readonly id: string;
  readonly kind: string;
  readonly generated?: object;
  readonly occurrences: readonly { readonly file: string }[];
}

interface ViteServer {
  readonly config: { plugins: { name: string; transform(this: object, code: string, id: string): Promise<string> }[] };
  close(): Promise<void>;
}

/** VitePress reads includes in its Vite plugin, before its Markdown renderer. */
const vitePressPlugin: RendererMaker = async (folder) => {
  const { createServer } = await load<{ createServer: (root: string, options: object) => Promise<ViteServer> }>(
    "vitepress",
  );
  const server = await createServer(dirname(folder), { middlewareMode: true, ws: false, watch: null });
  const plugin = server.config.plugins.find(({ name }) => name === "vitepress")!;
  return {
    async render(path, source) {
      const component = await plugin.transform.call({ addWatchFile: () => undefined }, source, join(folder, path));
      return { html: component.slice(component.indexOf("<template>")).replace(/"(?:group|tab)-[\w-]{5,7}"/g, '""') };
    },
    close: () => void server.close(),
  };
};

function withSnippets(site: BenchSite, root: string): BenchSite {
  const [name, text] = Object.entries(site.files!)[0]!;
  const snippets = `{pymdownx.snippets: {check_paths: true, base_path: [${JSON.stringify(dirname(join(root, name)))}]}}`;
  return { ...site, files: { [name]: text.replace("[abbr,", `[${snippets}, abbr,`) } };
}

const SETUPS: Record<string, (root: string) => BenchSite> = {
  vue: () => ({ ...SITES.vue!, renderer: vitePressPlugin }),
  fastapi: (root) => withSnippets(SITES.fastapi!, root),
  pytest: () => SITES.pytest!,
};

async function measure(name: string, scratch: string): Promise<boolean> {
  const root = unpackWorkspace(name, scratch);
  const site = SETUPS[name]!(root);
  for (const [path, text] of Object.entries({ ...site.files, ".sayonce.json": "{}" })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const sayonce = (...args: string[]): { status: number | null; stdout: string; stderr: string } =>
    spawnSync(process.execPath, [CLI, ...args, "--cache-dir", join(scratch, "cache")], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  const { findings } = JSON.parse(sayonce("check", "--format", "json").stdout) as { findings: Reported[] };

  const folder = join(root, site.folder);
  const renderer = await site.renderer(folder, []);
  const read = (file: string): string => readFileSync(join(root, file), "utf8");
  const render = async (file: string, source: string): Promise<object> => {
    const path = relative(folder, join(root, file));
    const { html, problems } = await renderer.render(path, source);
    const { items, links } = readHtml(html, `https://site.invalid/${site.urlOf(path)}`);
    if (items.length === 0) throw new Error(`${file} does not render.`);
    return { items, links, problems: new Set(problems) };
  };

  let [passages, refused, pages, changed] = [0, 0, 0, 0];
  for (const { id, occurrences } of findings.filter(({ kind, generated }) => kind === "exact" && !generated)) {
    if (passages === PASSAGES) break;
    const sources = new Map(occurrences.map(({ file }) => [file, read(file)]));
    const { status, stdout, stderr } = sayonce("extract", id);
    console.log(`${name}: ${(stdout || stderr).split("\n")[0]}`);
    if (status === 0) passages++;
    else refused++;
    for (const [file, source] of [...sources].filter(([file, source]) => read(file) !== source)) {
      pages++;
      if (isDeepStrictEqual(await render(file, source), await render(file, read(file)))) continue;
      changed++;
      console.log(`  ${file} renders otherwise`);
    }
  }
  renderer.close?.();
  console.log(
    `${name}: ${passages} passages extracted, ${refused} refused; ${changed} of ${pages} edited pages changed`,
  );
  return passages === PASSAGES && changed === 0;
}

async function main(names: readonly string[]): Promise<void> {
  for (const name of names.length > 0 ? names : Object.keys(SETUPS)) {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sayonce-bench-")));
    try {
      if (!(await measure(name, scratch))) process.exitCode = 1;
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
}

void main(process.argv.slice(2));
