// Applies each quick fix to a copy of a page, builds the site strictly with its real generator, and reads the result.
// Usage: npm run test:sites [-- SITE...]. Hugo and Jekyll run only when they are named.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { FIXTURES, LABELS } from "./fixtures.mts";

const require = createRequire(import.meta.url);
const { faultOf } = require("../../bench/edits/faults.ts");
const { readHtml } = require("../../bench/edits/html.ts");
const { load, PYTHON, TOOLS } = require("../../bench/edits/tools.ts");
const { FIXES, trialsOf } = require("../../bench/edits/trials.ts");
const { applyEdits, isWithheld } = require("../../server/src/edits/index.ts");
const { openWorkspace } = require("../../server/src/engine/index.ts");

const ORIGIN = "https://site.invalid/";
const run = (root, program, ...args) =>
  void execFileSync(program, args, { cwd: root, stdio: ["ignore", "ignore", "pipe"] });

async function asciidoctor(root, pages) {
  const processor = (await load("@asciidoctor/core")).default();
  const logger = processor.MemoryLogger.create();
  processor.LoggerManager.setLogger(logger);
  for (const page of pages) {
    const html = processor.convert(readFileSync(page, "utf8"), { attributes: { "attribute-missing": "warn" } });
    write(root, join("out", relative(root, page).replace(/adoc$/, "html")), `<main>${html}</main>`);
  }
  assert.deepEqual(
    logger.getMessages().map((message) => message.getText()),
    [],
  );
}

/** Each builds into `out`, and fails on any warning. `broken` is a page that it must refuse. */
const GENERATORS = {
  mkdocs: {
    folder: "docs",
    build: (root) => run(root, PYTHON, "-m", "mkdocs", "build", "--strict", "-d", "out"),
    broken: "[a](guide/source.md#install--run)",
  },
  sphinx: {
    folder: "docs",
    build: (root) => run(root, PYTHON, "-m", "sphinx", "-q", "-n", "-W", "docs", "out"),
    broken: "Title\n=====\n\n:doc:`../README`",
  },
  asciidoctor: { folder: "", build: asciidoctor, broken: "{url-agent}[agent]" },
  hugo: {
    folder: "content",
    build: (root) => run(root, join(TOOLS, "programs/bin/hugo"), "--panicOnWarning", "-d", "out"),
    broken: '{{< relref "/none.md" >}}',
  },
  jekyll: {
    folder: "site",
    build: (root) => run(root, "jekyll", "build", "-d", "out"),
    broken: "---\n---\n{% link none.md %}",
  },
};

function write(root, name, text) {
  mkdirSync(dirname(resolve(root, name)), { recursive: true });
  writeFileSync(resolve(root, name), text);
}

/** The body of a built page, without the theme around it. */
function builtPage(root, path, url = ORIGIN + path) {
  if (!existsSync(join(root, "out", path)) || !path.endsWith(".html")) return undefined;
  const html = readFileSync(join(root, "out", path), "utf8");
  const body = /(?:<main>|role="main">)([^]*?)(?:<\/main>|<footer|<div class="clearer")/.exec(html)?.[1] ?? html;
  // MkDocs falls back on the file's name when it cannot find the title.
  const title = /<title>(.*?)<\/title>/.exec(html)?.[0] ?? "";
  return readHtml(title + body, url);
}

async function check(name, root) {
  const { folder, build, broken } = GENERATORS[name];
  for (const [path, text] of Object.entries({ ...FIXTURES[name], ".sayonce/labels.pairs": LABELS }))
    write(root, path, text);
  const workspace = await openWorkspace(root, { cacheDirectory: false, threads: 0 });
  const trials = [];
  for await (const trial of trialsOf(workspace))
    if (/copy\.\w+$/.test(trial.here.file) && !isWithheld(trial.outcome)) trials.push(trial);
  const pages = [...workspace.documents()].map(({ file }) => file);
  await workspace.dispose();
  assert.deepEqual(
    FIXES.filter((fix) => !trials.some((trial) => trial.fix === fix)),
    [],
    "fixes never offered",
  );

  const copy = trials[0].here.file;
  const source = readFileSync(copy, "utf8");
  const variants = trials.map(({ outcome }, index) => {
    const file = copy.replace(/copy(?=\.\w+$)/, `fixed-${index}`);
    write(root, file, applyEdits(source, outcome));
    return file;
  });
  await build(root, [...pages, ...variants]);

  const pathOf = (file) => relative(join(root, folder), file).replace(/\.\w+$/, ".html");
  const pageAt = async (url) => builtPage(root, url.slice(ORIGIN.length));
  for (const [index, trial] of trials.entries()) {
    const [before, after] = [copy, variants[index]].map((file) => builtPage(root, pathOf(file), ORIGIN + pathOf(copy)));
    const fault = await faultOf(trial, {
      before,
      after,
      twin: trial.twin && builtPage(root, pathOf(trial.twin.file)),
      pageAt,
    });
    assert.equal(fault, undefined, `${name}: ${trial.fix} ${fault}\n\n${readFileSync(variants[index], "utf8")}`);
  }

  write(root, variants[0], broken);
  await assert.rejects(async () => build(root, variants.slice(0, 1)), `${name} should refuse a broken page`);
  console.log(
    `${name}: ${FIXES.map((fix) => `${trials.filter((trial) => trial.fix === fix).length} ${fix}`).join(", ")}`,
  );
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ["mkdocs", "sphinx", "asciidoctor"]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sayonce-site-")));
  try {
    await check(name, root);
  } finally {
    rmSync(root, { recursive: true });
  }
}
