// Extracts every repetition of a small site, and has its real generator build the same pages before and after.
// Usage: npm run test:includes [-- SITE...]. Jekyll runs only when it is named.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { INCLUDE_FIXTURES } from "./includeFixtures.mts";

const require = createRequire(import.meta.url);
const { readHtml } = require("../../bench/edits/html.ts");
const { antora } = require("../../bench/edits/renderers.ts");
const { load, PYTHON, TOOLS } = require("../../bench/edits/tools.ts");

const CLI = resolve("dist/cli.js");
/** Makes HTML of what MDX compiles to. A link names its file from the site's folder, as Docusaurus finds it. */
const JSX_RUNTIME = `export const Fragment = ({ children }) => [children].flat().join("");
export const jsx = (tag, props) => typeof tag === "function" ? tag(props)
  : "<" + tag + (props.href ? ' href="' + props.href + '"' : "") + ">" + Fragment(props) + "</" + tag + ">";
export const jsxs = jsx;`;

const run = (root, program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" });

/** For a generator that builds into `out`. It fails on any warning. */
function built(folder, ...command) {
  return (root, pages) => {
    rmSync(join(root, "out"), { recursive: true, force: true });
    run(root, ...command);
    return pages.map((page) => {
      const html = readFileSync(join(root, "out", relative(folder, page).replace(/\.\w+$/, ".html")), "utf8");
      return /(?:<main[^>]*>|role="main">)([^]*?)(?:<\/main>|<footer|<div class="clearer")/.exec(html)?.[1] ?? html;
    });
  };
}

async function mdx(root, page) {
  const { compile } = await load("@mdx-js/mdx");
  const setup = ({ onLoad, onResolve }) => {
    onResolve({ filter: /jsx-runtime$/ }, () => ({ path: "jsx", namespace: "jsx" }));
    onLoad({ filter: /./, namespace: "jsx" }, () => ({ contents: JSX_RUNTIME }));
    onLoad({ filter: /\.mdx$/ }, async ({ path }) => {
      const rooted = (_all, url) => `](/${relative(root, join(dirname(path), url))})`;
      return { contents: String(await compile(readFileSync(path, "utf8").replace(/\]\((.*?)\)/g, rooted))) };
    });
  };
  const options = { entryPoints: [join(root, page)], bundle: true, write: false, format: "esm" };
  const { outputFiles } = await build({ ...options, plugins: [{ name: "mdx", setup }] });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).default();
}

/** Each gives the HTML of the pages. */
const GENERATORS = {
  mkdocs: built("docs", PYTHON, "-m", "mkdocs", "build", "--strict", "-d", "out"),
  sphinx: built("docs", PYTHON, "-m", "sphinx", "-q", "-n", "-W", "docs", "out"),
  vitepress: built("docs", join(TOOLS, "node_modules/.bin/vitepress"), "build", ".", "--outDir", "out"),
  mdbook: built("src", join(TOOLS, "programs/bin/mdbook"), "build", "-d", "out"),
  jekyll: built("", "jekyll", "build", "-d", "out"),
  mdx: (root, pages) => Promise.all(pages.map((page) => mdx(root, page))),
  async asciidoctor(root, pages) {
    const processor = (await load("@asciidoctor/core")).default();
    return pages.map((page) => processor.convertFile(join(root, page), { safe: "unsafe", to_file: false }));
  },
  async antora(root, pages) {
    const paths = readdirSync(root, { recursive: true }).filter((path) => path.endsWith(".adoc"));
    const renderer = await antora(root, paths);
    return pages.map((page) => renderer.render(page, readFileSync(join(root, page), "utf8")).html);
  },
};

async function check(name, root) {
  const { files, passages } = INCLUDE_FIXTURES[name];
  for (const [path, text] of Object.entries({ ...files, ".sayonce.json": '{ "exclude": ["out"] }' })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  if (name === "vitepress") symlinkSync(join(TOOLS, "node_modules"), join(root, "node_modules"));
  const pages = Object.keys(files).filter((path) => /(?:one|two)\.\w+$/.test(path));
  const render = async () =>
    (await GENERATORS[name](root, pages)).map((html, at) => {
      const { items, links } = readHtml(html, `https://site.invalid/${pages[at].replace(/^(?:docs|src)\//, "")}`);
      return { items, links };
    });
  const sayonce = (...args) =>
    run(root, process.execPath, CLI, ...args, "--threads", "0", "--cache-dir", join(root, ".cache"));

  const before = await render();
  assert.ok(before.every(({ items }) => items.some(({ text }) => text === "invoice")));
  const { findings } = JSON.parse(sayonce("check", "--all", "--format", "json", "--fail-on", "none"));
  const refusals = findings.flatMap(({ id }) => {
    try {
      sayonce("extract", id);
      return [];
    } catch (error) {
      assert.match(error.stderr, /Cannot extract/);
      return error.stderr;
    }
  });
  assert.equal(findings.length - refusals.length, passages, refusals.join(""));
  assert.deepEqual(await render(), before);
  console.log(`${name}: ${passages} passages extracted, and the pages are as they were`);
}

const named = process.argv.slice(2);
if (named.length === 1) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sayonce-site-")));
  try {
    await check(named[0], root);
  } finally {
    rmSync(root, { recursive: true });
  }
} else {
  // Antora and Asciidoctor.js bring two versions of one global runtime, so each site gets a process.
  for (const name of named.length > 0 ? named : Object.keys(GENERATORS).filter((each) => each !== "jekyll"))
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: "inherit" });
}
