import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, folderWith, open, U, V } from "../support/docs";

const limit = (size) => `Uploads to the gallery are limited to ${size} MB for each file.`;
const twoFiles = (a, b) => `--- a.md\n${a}\n--- b.md\n${b}\n`;
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |\n`).join("");
const warnings = async (fixture) => (await check(fixture)).filter((line) => /^(?:drift|conflict)/.test(line));

test("one amount in two units is no conflict", async () => {
  const probe = (time) => `The probe gives up after ${time} without an answer.`;
  expect(await warnings(twoFiles(`# One\n\n${probe("2 seconds")}`, `# Two\n\n${probe("2000 ms")}`))).toEqual([]);
});

test("an idiom in a heavy rewording is no conflict", async () => {
  const plain = "The agent pauses all backups while the machine runs on battery power.";
  const idiom = "While the machine is running on its battery, the agent puts every backup on hold.";
  expect(await warnings(twoFiles(plain, idiom))).toEqual([]);
});

test("an error's description does not contradict its rule", async () => {
  const rule = "An administrator of the organisation cannot restore deleted projects.";
  const denial = "Deleted projects can be restored by an administrator of the organisation.";
  expect(await warnings(twoFiles(rule, `# Notes\n\n${denial}`))).toHaveLength(1);
  expect(await warnings(twoFiles(rule, `# Troubleshooting\n\n${denial}`))).toEqual([]);
});

describe("one statement with two facts", () => {
  test("is a conflict, with the numbers marked", async () => {
    const root = folderWith(twoFiles(`# Uploads\n\n${limit(10)}`, `# Limits\n\n${limit(25)}`));
    const { findings } = await (await open(root)).analyse();
    expect(findings.map(({ kind }) => kind)).toEqual(["conflict"]);
    const marked = ({ spot }) => spot.differences.map(({ start, end }) => spot.wording.slice(start, end));
    expect(findings[0].occurrences.map(marked)).toEqual([["10"], ["25"]]);
  });

  test.each([
    ["a 1", limit(1), limit(2)],
    [
      "other words and units",
      "The agent sends a heartbeat to the server every 30 seconds.",
      "Every two minutes, a heartbeat is sent from the agent to the server.",
    ],
    [
      "a negation",
      "Deleted projects can be restored by an administrator of the organisation.",
      "An administrator of the organisation cannot restore deleted projects.",
    ],
    ["an opposite", ...["on", "off"].map((state) => `Response caching is turned ${state} by default for all routes.`)],
    [
      "a name that is the outcome",
      ...["Redis", "Memcached"].map((name) => `Session data is stored in ${name} and survives a restart.`),
    ],
    [
      "a name, beside a copied sentence",
      `${U} Editors must sign in to Quillbase before they can publish a page.`,
      `${U} Editors must sign in to Inkstand before they can publish a page.`,
    ],
  ])("%s", async (_, a, b) => {
    expect(await warnings(twoFiles(a, b))).toEqual(["conflict a.md:1 b.md:1"]);
  });

  test("in one page", async () => {
    const page = `--- a.md\n# Sending\n\n${limit(10)}\n\n# Errors\n\n${limit(25)}\n`;
    expect(await warnings(page)).toEqual(["conflict a.md:3 a.md:7"]);
  });

  test("in the README, whose title names no other product", async () => {
    const pages = `--- README.md\n# Fernlatch\n\n${limit(10)}\n--- faq.md\n# FAQ\n\n${limit(25)}\n`;
    expect(await warnings(pages)).toEqual(["conflict README.md:3 faq.md:3"]);
  });

  test("costs no verdict with conflicts off", async () => {
    const phasesWith = async (conflict) => {
      const settings = `--- .sayonce.json\n{ "severity": { "conflict": "${conflict}" } }\n`;
      const [workspace, phases] = [await open(folderWith(settings + twoFiles(limit(10), limit(25)))), new Set()];
      await workspace.analyse({ onProgress: ({ phase }) => phases.add(phase) });
      return phases;
    };
    expect(await phasesWith("warning")).toContain("verifying");
    expect(await phasesWith("off")).not.toContain("verifying");
  });

  test("is told once, as drift, inside a copied passage", async () => {
    const found = await check(twoFiles(`${U} ${V} ${limit(10)}`, `${U} ${V} ${limit(25)}`));
    expect(found).toEqual(["drift a.md:1 b.md:1", "quiet exact a.md:1 b.md:1"]);
  });

  test("is still told with drift off", async () => {
    const off = `--- .sayonce.json\n{ "severity": { "drift": "off" } }\n`;
    const found = await check(off + twoFiles(`${U} ${V} ${limit(10)}`, `${U} ${V} ${limit(25)}`));
    expect(found).toEqual(["conflict a.md:1 b.md:1", "exact a.md:1 b.md:1"]);
  });

  test("comes and goes with an edit", async () => {
    const root = folderWith(twoFiles(limit(10), U));
    const workspace = await open(root);
    await workspace.analyse();
    const kindsAfter = async (text) => {
      workspace.setBuffer(join(root, "b.md"), text);
      return (await workspace.analyse()).findings.map(({ kind }) => kind);
    };
    expect(await kindsAfter(limit(25))).toEqual(["conflict"]);
    expect(await kindsAfter(limit(10))).toEqual(["exact"]);
  });
});

describe("two values for one key", () => {
  const RETRIES = table("Option | Default", "`max_retries` | `3`", "`log_level` | `info`");
  test.each([
    ["a row and a heading", RETRIES, "## `max_retries`\n\nHow often to try. Defaults to 5.", "a.md:3 b.md:3"],
    ["a row and a sentence", RETRIES, "`max_retries` defaults to `5`.", "a.md:3 b.md:1"],
    ["a row and a list's term", RETRIES, '- `log_level`: how much to say (default: "warn").', "a.md:4 b.md:1"],
    ["two rows", RETRIES, table("Name | Type | Default value", "`--max-retries` | int | 4"), "a.md:3 b.md:3"],
    ["a row and a description", RETRIES, "The default log level is `debug`.", "a.md:4 b.md:1"],
    [
      "a named limit",
      table("Resource | Limit", "Attachment size | 10 MB", "Members | 50"),
      "The maximum attachment size is 25 MB.",
      "a.md:3 b.md:1",
    ],
    [
      "a minimum version",
      "# Installation\n\nYou need Python 3.9 or later.",
      "# Prerequisites\n\n- Git\n- Python >= 3.11",
      "a.md:3 b.md:4",
    ],
    [
      "a minimum version in a table",
      `# Requirements\n\n${table("Tool | Minimum version", "Node.js | 18", "Git | 2.30")}`,
      "# Getting started\n\nMake sure you have Node 20+ installed.",
      "a.md:5 b.md:3",
    ],
  ])("%s", async (_, a, b, places) => {
    expect(await warnings(twoFiles(a, b))).toEqual([`conflict ${places}`]);
  });

  test.each([
    [
      "a heading and its text",
      "a.md",
      "## autoPlay (default: `false`)\n\nStarts at once. It is on by default.",
      [1, 3],
    ],
    ["a row's cells", "a.md", table("Key | Meaning | Default", "`wait` | Seconds to wait (default 5) | 10"), [3, 3]],
    [
      "a summary and its details",
      "a.md",
      `${table("Field | Required", "`owner` | No")}\n## \`owner\`\n\nRequired. Who answers for the job.`,
      [3, 7],
    ],
    [
      "a directive",
      "a.rst",
      ".. confval:: cache_size\n\n   Defaults to 64.\n\nNotes\n=====\n\n``cache_size`` defaults to 32.",
      [3, 8],
    ],
  ])("in one page: %s", async (_, name, source, lines) => {
    const workspace = await open(folderWith(""));
    workspace.setBuffer(join(workspace.root, name), source);
    const [{ kind, occurrences }] = (await workspace.analyse()).findings;
    expect([kind, ...occurrences.map(({ range }) => range.start.line + 1)]).toEqual(["conflict", ...lines]);
  });

  test("a cell is marked, and can be dismissed", async () => {
    const workspace = await open(folderWith(twoFiles(RETRIES, "`max_retries` defaults to `5`.")));
    const [finding] = (await workspace.analyse()).findings;
    expect(finding.occurrences[0]).toMatchObject({ text: "`3`", spot: { wording: "`max_retries`, Default: `3`" } });
    await workspace.keep(finding);
    expect((await workspace.analyse()).findings).toMatchObject([{ id: finding.id, quietReason: "kept" }]);
  });
});

describe("copies of a code sample", () => {
  const page = (leadIn, code) => `${leadIn}\n\n\`\`\`\n${code}\n\`\`\``;
  const LEAD_IN = "Add these lines to the settings file of the agent:";
  test.each([
    ["a number, after one lead-in", page(LEAD_IN, "[agent]\nport = 8080"), page(LEAD_IN, "[agent]\nport = 9090"), 5],
    ["a version, anywhere", page("Run:", "docker pull heron:2.4"), page("Or pull it.", "docker pull heron:2.7"), 4],
  ])("that differ in %s conflict", async (_, a, b, line) => {
    expect(await warnings(twoFiles(a, b))).toEqual([`conflict a.md:${line} b.md:${line}`]);
  });

  test.each([
    ["in a number, under their own text", page("To wait:", "sleep(10)"), page("To wait longer:", "sleep(60)")],
    ["in a name", page(LEAD_IN, 'name = "alice"'), page(LEAD_IN, 'name = "bob"')],
    [
      "as their text says",
      page("For release 2.4:", "docker pull heron:2.4"),
      page("For 2.7:", "docker pull heron:2.7"),
    ],
  ])("that differ %s do not", async (_, a, b) => {
    expect(await warnings(twoFiles(a, b))).toEqual([]);
  });
});

const entry = (name, value) => `## \`${name}\`\n\nDefaults to ${value}.\n\n`;
test.each([
  ["two plans", twoFiles(`# Hobby plan\n\n${limit(10)}`, `# Team plan\n\n${limit(25)}`)],
  ["two sizes", twoFiles(`# Small\n\n${limit(10)}`, `# Large\n\n${limit(25)}`)],
  ["two sections of one kind", `--- a.md\n# Plans\n\n## Acorn\n\n${limit(10)}\n\n## Oak\n\n${limit(25)}`],
  [
    "two parameters",
    twoFiles(...["width", "height"].map((name) => `Set \`${name}\` to resize the image before it is stored.`)),
  ],
  [
    "two terms that point to each other",
    "--- a.md\n## Draft\n\nA page may also be visible to all readers, as a release.\n\n## Release\n\nA page may also not be visible to all readers, as a draft.",
  ],
  [
    "two tutorials",
    twoFiles(
      ...["Maps", "Trees"].map(
        (name) =>
          `# Working with ${name.toLowerCase()}\n\nEnter ${name}Model.edmx for the file name, and then click Add.`,
      ),
    ),
  ],
  ["two platforms", twoFiles(`# Windows\n\n${limit(10)}`, `# Linux\n\n${limit(25)}`)],
  [
    "two processors",
    twoFiles(
      ...[
        ["ARM", 10],
        ["ARM64", 25],
      ].map(([cpu, n]) => `# ${cpu} build notes\n\n${limit(n)}`),
    ),
  ],
  ["two errors", twoFiles(...[10, 25].map((n) => `# Server error E4${n}\n\n${limit(n)}`))],
  [
    "two rows of a table",
    `--- a.md\n${table("Flag | Meaning", ...[128, 256].map((n) => `\`WIDE${n}\` | Packed records with lengths up to ${n} bytes.`))}`,
  ],
  [
    "two fields in one cell",
    `--- a.md\n${table("Key | Purpose", "`sync` | `sync.mode`: how. Defaults to `fast`.<br>`sync.log`: how much. Defaults to `terse`.")}`,
  ],
  [
    "the samples of two pages that are named after them",
    [41, 42]
      .map((n) => `--- e${n}.md\nThe sample below brings this error about:\n\n\`\`\`\n// e${n}.c\nint x;\n\`\`\`\n`)
      .join(""),
  ],
  ["two products", twoFiles(`# Redis\n\n${entry("retry_delay", 5)}`, `# Kafka\n\n${entry("retry_delay", 9)}`)],
  [
    "two plugins",
    `--- plugins/a/README.md\n${entry("retry_delay", 5)}--- plugins/b/README.md\n${entry("retry_delay", 9)}`,
  ],
  ["two options", `--- a.md\n${entry("read_timeout", 5)}${entry("write_timeout", 9)}`],
  ["two fields of one option", "--- a.md\n## `cache`\n\n- `size`: defaults to 5.\n- `age`: defaults to 9.\n"],
  [
    "another option in passing",
    `--- a.md\n${entry("min_speed", 10)}Below it for the idle time (default 30 seconds), a download is stopped.`,
  ],
  ["a common name", twoFiles(entry("timeout", 5), entry("timeout", 9))],
  ["one amount in two units", twoFiles(entry("read_timeout", "`30000`"), entry("read_timeout", "30 seconds"))],
  ["a value with a condition", twoFiles(entry("read_timeout", 5), entry("read_timeout", "9, if a proxy is set"))],
  ["a dated page", `--- a.md\n${limit(10)}\n--- upgrade-2.0.md\n${limit(25)}\n`],
  ["a changelog", `--- a.md\n${limit(10)}\n--- CHANGELOG.md\n${limit(25)}\n`],
  [
    "two versions of the docs",
    `--- .sayonce.json\n{"separate":["old","new"]}\n--- old/a.md\n${entry("max_age", 5)}--- new/b.md\n${entry("max_age", 9)}`,
  ],
  [
    "the needs of one feature",
    twoFiles("# Installation\n\nYou need Python 3.9 or later.", "# Setup\n\nThe tracer requires Python 3.12 or later."),
  ],
  ["no subject", twoFiles(...[10, 25].map((n) => `The default value is ${n} seconds.`))],
  [
    "an ignored table",
    twoFiles(`<!-- sayonce-ignore-next -->\n${table("Key | Default", "`max_age` | 5")}`, entry("max_age", 9)),
  ],
])("values for %s do not conflict", async (_, fixture) => {
  expect(await warnings(fixture)).toEqual([]);
});
