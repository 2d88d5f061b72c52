import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ProgressBar } from "../../server/src/cli/progress";
import { FORMATS } from "../../server/src/prose/formats";
import { folderWith, manySentences, S, STOCK, S_REWORDED, T, temporaryFolder, U, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { CLI, environment, sayonce } from "./sayonce";

const COPIES = `--- a.md\n# Title\n\n${S}\n--- guide/b.md\n${S}`;
const EDITED = `--- a.md\n${S}\n--- b.md\n${S.replace("edit", "change")}`;

describe("check", () => {
  test("prints both places and a summary, and exits 1", () => {
    const result = sayonce(folderWith(COPIES), ["check"]);
    expect({ ...result, stdout: result.stdout.replace(/\b[\da-f]{8}\b/g, "ID") }).toEqual({
      status: 1,
      stderr: "",
      stdout: `exact: 1 sentence in 2 places [ID]\n  a.md:3:1\n  guide/b.md:1:1\n    | ${S}\n\n1 finding (1 exact) in 2 files, 2 sentences.\nIf it is meant, accept it: sayonce keep ID\n`,
    });
  });

  test("marks the differing words with brackets, or in colour", () => {
    const root = folderWith(EDITED);
    const plain = sayonce(root, ["check"], { NO_COLOR: "1", FORCE_COLOR: "1" }).stdout;
    expect(plain).toMatch(/you \[-(edit|change)-\] its[^]*you \{\+(edit|change)\+\} its/);
    expect(plain).not.toContain("\x1b");
    const coloured = sayonce(root, ["check"], { FORCE_COLOR: "1" }).stdout;
    expect(coloured.replaceAll("\x1b", "")).toMatch(/you \[1m\[3[12]medit\[39m\[22m its/);
  });

  test("prints JSON, with paths from the working directory", () => {
    const root = folderWith(`${COPIES}\n--- binary.md\nabc\0def`);
    const { status, stdout, stderr } = sayonce(join(root, "guide"), ["check", "..", "--format", "json"]);
    const at = (line) => ({ start: { line, character: 0 }, end: { line, character: S.length } });
    expect([status, stderr]).toEqual([1, ""]);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      model: expect.any(String),
      stats: { files: 2, sentences: 2 },
      skipped: [{ file: "../binary.md", reason: "binary" }],
      sections: [],
      findings: [
        {
          id: expect.any(String),
          kind: "exact",
          score: 1,
          worth: expect.any(Number),
          quiet: false,
          occurrences: [
            { file: "../a.md", role: "original", text: S, range: at(2) },
            { file: "b.md", role: "copy", text: S, range: at(0) },
          ],
        },
      ],
    });
  });

  test("reports quiet findings only with --all", () => {
    const root = folderWith(`--- a.md\n${`${STOCK}\n\n`.repeat(40)}`);
    expect(sayonce(root, ["check"])).toMatchObject({ status: 0, stdout: expect.stringContaining("1 quiet finding") });
    expect(sayonce(root, ["check", "--all"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("34 more places"),
    });
  });

  test.skipIf(process.platform === "win32")("lets no control character through from a text or a name", () => {
    const text = "Restart the \x1b[2Jagent after \x9b2Jyou \u202eedit its settings file.";
    const root = folderWith(`--- a\x1b[31m.md\n${text}\n--- b.md\n${text}`);
    for (const format of ["text", "json"]) {
      const { status, stdout } = sayonce(root, ["check", "--format", format]);
      expect(status).toBe(1);
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });

  test("keeps each root's configuration, and reads a nested root once", () => {
    const root = folderWith(`
      --- .sayonce.json\n{}\n--- a.md\n${S}\n--- b.md\n${S}
      --- inner/.sayonce.json\n{ "minimumWords": 30 }\n--- inner/a.md\n${S}\n--- inner/b.md\n${S}`);
    const { stats, findings } = JSON.parse(sayonce(root, ["check", ".", "inner", "--format", "json"]).stdout);
    expect(stats.files).toBe(4);
    expect(findings.map(({ occurrences }) => occurrences.map(({ file }) => file))).toEqual([["a.md", "b.md"]]);
  });

  test("compares the named paths, and no others, where there is no project", () => {
    const root = folderWith(`--- x/a.md\n${S}\n--- y/b.md\n${S}\n--- z/c.md\n${S}`);
    expect(sayonce(root, ["check", "x", "y/b.md"]).stdout).toContain("in 2 places");
  });

  test("exits 0 for files that are named but excluded", () => {
    const root = folderWith(`${COPIES}\n--- .sayonce.json\n{ "exclude": ["a.md", "guide"] }`);
    expect(sayonce(root, ["check", "a.md", "guide/b.md"]).status).toBe(0);
  });

  test("writes the cache where it is told to, or not at all", () => {
    const [root, usual, chosen] = [folderWith(COPIES), temporaryFolder(), temporaryFolder()];
    sayonce(root, ["check", "--no-cache"], { SAYONCE_CACHE_DIR: usual });
    sayonce(root, ["check", "--cache-dir", chosen], { SAYONCE_CACHE_DIR: usual });
    expect([readdirSync(usual).length, readdirSync(chosen).length]).toEqual([0, 1]);
  });

  test("finds the repetition in the examples", () => {
    const { status, stdout } = sayonce(".", ["check", "examples"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^exact:/m);
    expect(stdout).toMatch(/^paraphrase:/m);
    expect(stdout).not.toMatch(/ninety|downloads/);
  });

  test("is quiet when its reader goes away", async () => {
    const child = spawn(process.execPath, [CLI, "check"], { cwd: folderWith(COPIES), env: environment() });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    expect([status, stderr]).toEqual([1, []]);
  });

  test.skipIf(process.platform === "win32")("stops at Ctrl-C with status 130 and no report", async () => {
    // The warning about the damaged file shows that the command is under way.
    const root = folderWith(`--- a.md\n${manySentences(5000).join("\n\n")}\n--- .sayonce/kept.json\n{`);
    const child = spawn(process.execPath, [CLI, "check"], { cwd: root, env: environment() });
    child.stderr.once("data", () => child.kill("SIGINT"));
    const [stdout, [status]] = await Promise.all([child.stdout.toArray(), once(child, "exit")]);
    expect([status, stdout]).toEqual([130, []]);
  });
});

test.each([
  [["check", "missing"], "no file or folder missing"],
  [["check", "empty"], "no docs in empty"],
  [["check", "--model", "empty"], "Cannot load the model"],
  [["check", "--format", "xml"], "xml"],
  [["check", "--threads", "-1"], "whole number"],
  [["check", "--al"], "--all"],
  [["check", "--fail-on", "exact,drif"], "paraphrase, exact"],
  [["check", "--since", "HEAD"], "not in a git repository"],
  [["check", "--since", ""], "revision is empty"],
  [["check", "--since", "HEAD", "--update-baseline"], "cannot be used with"],
  [["check", "--no-baseline", "--update-baseline"], "cannot be used with"],
  [["chek"], "check"],
  [["compare", S], "missing required argument"],
  [["compare", S, " "], "empty"],
  [["search", ""], "empty"],
  [["lsp"], "--stdio"],
])("%j gives one line and status 2", (args, cause) => {
  const { status, stdout, stderr } = sayonce(folderWith(`${COPIES}\n--- empty/x.png\n`), args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^sayonce: .+\n$/);
  expect(stderr).toContain(cause);
});

test("a mistake in the configuration is named with its place", () => {
  const root = folderWith(`${COPIES}\n--- .sayonce.json\n{\n"exclud": []\n}`);
  expect(sayonce(root, ["check"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^\.sayonce\.json:2:1: .*exclude/),
  });
});

test("--version and --help exit 0", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(sayonce(".", ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(sayonce(".", ["check", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
});

test("compare gives the label, attention and alignment", () => {
  const args = ["compare", S, S.replace("edit", "change")];
  expect(sayonce(".", args).stdout).toMatch(/^same, score [^]*\[-edit-\][^]*attention[^]*edit -> /);
  const { version, label, rows } = JSON.parse(sayonce(".", [...args, "--format", "json"]).stdout);
  expect([version, label]).toEqual([1, "same"]);
  expect(rows[0].explanation.b.filter(({ differs }) => differs)).toMatchObject([{ text: "change" }]);
});

test("compare goes by the root's labels, and says where a longer text has the sentence", () => {
  const root = folderWith(`--- .sayonce/labels.pairs\na\tb\tlabel\n${S}\t${S_REWORDED}\tnot-same\n`);
  expect(sayonce(root, ["compare", S, S_REWORDED]).stdout).toMatch(/^different: Not a duplicate. This is your label/);
  expect(sayonce(root, ["compare", T, `${U} ${T}`]).stdout).toMatch(
    /^Said word for word in sentence 2 of the second text \(100%\)/,
  );
});

test("search lists the closest sentence first", () => {
  const root = folderWith(`--- a.md\n${T} ${U}\n--- b.md\n${S}`);
  expect(sayonce(root, ["search", S_REWORDED]).stdout).toMatch(/^b\.md:1:1 +same/);
  const { results } = JSON.parse(sayonce(root, ["search", S_REWORDED, "--limit", "1", "--format", "json"]).stdout);
  expect(results).toMatchObject([{ file: "b.md", text: S, label: "same" }]);
  expect(Object.keys(results[0])).toEqual(expect.arrayContaining(["range", "relevance", "score", "cosine"]));
  expect(sayonce(root, ["search", "sourdough bread"]).stdout).toMatch(/^Nothing seems to be about this/);
});

test("lsp answers over standard input and output, and ends when the editor does", async () => {
  const child = spawn(process.execPath, [CLI, "lsp", "--stdio", `--clientProcessId=${process.pid}`], {
    env: environment(),
  });
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  child.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let answer = "";
  child.stdout.on("data", (chunk) => (answer += chunk).endsWith("}") && child.stdin.end());
  await once(child, "close");
  expect(JSON.parse(answer.split("\r\n\r\n")[1]).result.serverInfo.name).toBe("sayonce");
});

test("the library example in the manual runs", () => {
  const [, example] = /```js\n([^]*?)```/.exec(readFileSync("docs/library.md", "utf8"));
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", example], {
    env: environment(),
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  expect(stdout).toMatch(/^exact draft\.md:1 .*settings\.md:\d+$[^]*^same$/m);
});

test("the pre-commit hooks take every format, and their commands run", () => {
  const hooks = readFileSync(".pre-commit-hooks.yaml", "utf8");
  const extensions = Object.values(FORMATS).flatMap((format) => format.extensions);
  expect(hooks).toContain(`(${extensions.join("|")})$`);

  const root = repositoryWith(`--- a.md\n${S}`);
  write(root, "b.md", S);
  const entries = [...hooks.matchAll(/entry: sayonce (.*)/g)].map(([, entry]) => entry.split(" "));
  expect(entries.map((args) => sayonce(root, [...args, "b.md"]).status)).toEqual([1, 1]);
});

test("the progress bar draws on a terminal only, fits its width and clears itself", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const drawn = (isTTY) => {
    const writes = [];
    const bar = new ProgressBar({ isTTY, columns: 15, write: (text) => writes.push(text) });
    vi.advanceTimersByTime(1000);
    bar.show("encoding", 1, 12);
    bar.clear();
    return writes;
  };
  expect(drawn(true)).toEqual(["\rencoding  ██░░\x1b[K", "\r\x1b[K"]);
  expect(drawn(false)).toEqual([]);
});
