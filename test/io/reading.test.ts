import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { lines, S, T } from "../prose/helpers";
import { folderWith } from "./folder";

function run(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [resolve("dist/cli.js"), "check", "--no-cache", ...args], {
    cwd,
    encoding: "utf8",
  });
}

/** Runs the command, and gives each finding as its kind and its sorted places. */
function check(cwd: string, ...args: string[]) {
  const { status, stdout } = run(cwd, "--format", "json", ...args);
  const { findings, skipped } = JSON.parse(stdout);
  const placeOf = ({ file, range: { start, end } }) =>
    `${file} ${start.line}:${start.character}-${end.line}:${end.character}`;
  return {
    status,
    skipped,
    findings: findings.map(({ kind, occurrences }) => [kind, ...occurrences.map(placeOf).sort()]),
  };
}

const B = "b.md 0:0-0:51";
const wrapped = (lineEnd: string) => S.replace(" you", `${lineEnd}you`);

describe("a copy is reported at its own place", () => {
  it.each([
    ["after a wide character", "a.md", `Done 🎉. ${S}`, "0:9-0:60"],
    ["wrapped with CR, after a BOM", "a.md", `\uFEFF${wrapped("\r")}`, "0:0-1:27"],
    ["wrapped with CRLF, in UTF-16", "a é.MD", Buffer.from(`\uFEFF${wrapped("\r\n")}`, "utf16le"), "0:0-1:27"],
    ["in Windows-1252", "a.txt", Buffer.from(`Caf\xe9 time. ${S}`, "latin1"), "0:11-0:62"],
    ["after a fence", "a.md", lines("```", S, "```", S), "3:0-3:51"],
    [
      "in a component",
      "a.mdx",
      lines('import A from "a";', "", "<Box>", `    ${S}`, "</Box>", "", "{/* sayonce-ignore-next */}", S),
      "3:4-3:55",
    ],
    [
      "in an admonition",
      "a.md",
      lines("!!! warning", `    ${S}`, "", "!!! note", "    ```", `    ${S}`, "    ```"),
      "1:4-1:55",
    ],
    ["in a cell", "a.md", lines("| | |", "|-|-|", `| ${S} | ${T} |`), "2:2-2:53"],
    ["in reStructuredText", "a.rst", `.. note:: *${S}*`, "0:10-0:63"],
    ["in AsciiDoc", "a.adoc", `NOTE: ${S}`, "0:6-0:57"],
  ])("%s", (_name, file, source, range) => {
    const { status, findings } = check(folderWith({ [file]: source, "b.md": S }));
    expect([status, findings]).toEqual([1, [["exact", `${file} ${range}`, B]]]);
  });
});

it("reports neither front matter nor template tags", () => {
  const tags = lines('{{< chart title="Weekly load of the east cluster" >}}', "{% tip %}", T, "{% endtip %}");
  const root = folderWith({
    "a.md": lines("---", `a: ${S}`, "---", tags),
    "b.md": lines("+++", `a = "${S}"`, "+++", tags),
  });
  expect(check(root).findings).toEqual([["exact", "a.md 5:0-5:50", "b.md 5:0-5:50"]]);
});

it("never calls sentences exact that differ in the case of their code", () => {
  const sentence = "Call `_exit` to end the process without any clean-up.";
  const { findings } = check(folderWith({ "a.md": sentence, "b.md": sentence.replace("_e", "_E") }), "--all");
  expect(findings.map(([kind]) => kind)).not.toContain("exact");
});

it.skipIf(process.platform === "win32")("makes no file its own duplicate through links", () => {
  const root = folderWith({ "a.md": S });
  for (const [name, target] of Object.entries({ "link.md": "a.md", loop: ".", "dangling.md": "gone.md" })) {
    symlinkSync(target, join(root, name));
  }
  expect(check(root)).toEqual({ status: 0, skipped: [], findings: [] });
});

it("lists the files that it skips, and checks the rest", () => {
  const bad = {
    "binary.md": Buffer.of(0, 1, 2, 0, 0, 3),
    "deep.md": `${">".repeat(10_000)} ${S}`,
    "long.md": "word ".repeat(5000),
  };
  expect(check(folderWith({ "a.md": S, "b.md": S, ...bad }))).toEqual({
    status: 1,
    findings: [["exact", "a.md 0:0-0:51", B]],
    skipped: [
      { file: "binary.md", reason: "binary" },
      { file: "deep.md", reason: "nested more than 100 levels deep" },
      { file: "long.md", reason: "has a sentence of more than 20000 characters" },
    ],
  });
});

it.each([
  ["a missing path", ["gone.md"], /gone\.md/],
  ["a folder with no docs", ["code"], /no docs in code/],
  ["a damaged model", ["a.md", "--model", "model"], /model/],
])("gives one line and exits 2 for %s", (_name, args, cause) => {
  const { status, stdout, stderr } = run(folderWith({ "a.md": S, "code/a.js": "", "model/model.json": "{" }), ...args);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(cause)]]);
});

it("exits 0 for files that are named but excluded or ignored", () => {
  const root = folderWith({
    ".gitignore": "a.md",
    "a.md": S,
    "CHANGELOG.md": S,
    "b.md": S,
    ".sayonce.json": '{ "exclude": ["b.md"] }',
  });
  expect(run(root, "a.md", "b.md", "CHANGELOG.md").status).toBe(0);
});

describe("configuration", () => {
  const withSettings = (settings: object) =>
    folderWith({ "va/a.md": S, "vb/a.md": S, ".sayonce.json": JSON.stringify(settings) });

  it.each([
    [{}, 1],
    [{ include: ["va"] }, 0],
    [{ exclude: ["vb/*.md"] }, 0],
    [{ minimumWords: 9 }, 1],
    [{ minimumWords: 10 }, 0],
    [{ severity: { exact: "off" } }, 0],
    [{ ignorePhrases: ["ITS settings file"] }, 0],
    [{ separate: ["v*"] }, 0],
    [{ separate: ["va"] }, 1],
    [{ sensitivity: "low", threshold: 1 }, 1],
  ])("%j exits %i", (settings, status) => {
    expect(run(withSettings(settings)).status).toBe(status);
  });

  it("hides a rewording under a threshold that nothing reaches", () => {
    const files = { "a.md": S, "b.md": "After you edit its settings file, restart the agent." };
    const statusWith = (settings: string) => run(folderWith({ ...files, ".sayonce.json": settings })).status;
    expect([statusWith('{ "sensitivity": "high" }'), statusWith('{ "threshold": 1 }')]).toEqual([1, 0]);
  });

  it("stops at an unknown key, with its place and the nearest valid one", () => {
    const { status, stderr } = run(withSettings({ exlude: [] }));
    expect([status, stderr]).toEqual([2, '.sayonce.json:1:2: Unknown key "exlude". Did you mean "exclude"?\n']);
  });
});
