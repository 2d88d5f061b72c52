import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, manySentences, S, STOCK, T, U, V, W, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { check } from "./sayonce";

const SCHEMA = "node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json";
const validate = addFormats(new Ajv({ strict: false })).compile(JSON.parse(readFileSync(SCHEMA, "utf8")));

function sarifOf(cwd, ...args) {
  const log = JSON.parse(check(cwd, "--format", "sarif", ...args).stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

describe("SARIF", () => {
  test("is valid with no findings, and the schema does refuse a bad log", () => {
    expect(sarifOf(folderWith(`--- a.md\n${S}`)).results).toEqual([]);
    expect(validate({ version: "2.1.0", runs: [{ tool: {} }] })).toBe(false);
  });

  test("counts from 1, in UTF-16, with URIs from the top of the repository", () => {
    const root = repositoryWith(`--- docs/a.md\n${S}\n--- docs/binary.md\nabc\0def`);
    write(root, "docs/b #1 é.md", `Done 🎉. ${S}`);
    const { results, invocations, tool } = sarifOf(join(root, "docs"));
    const at = (uri, startColumn) => ({
      physicalLocation: {
        artifactLocation: { uri },
        region: { startLine: 1, startColumn, endLine: 1, endColumn: startColumn + S.length, snippet: { text: S } },
      },
    });
    expect(results).toMatchObject([
      { level: "note", locations: [at("docs/b%20%231%20%C3%A9.md", 10)], relatedLocations: [at("docs/a.md", 1)] },
    ]);
    expect(results[0].message.text).toContain(`[docs/a.md:1](${results[0].relatedLocations[0].id})`);
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe("exact");
    expect(invocations[0].toolExecutionNotifications).toMatchObject([{ message: { text: "Skipped: binary" } }]);
  });

  test("lets no text become a link or a placeholder", () => {
    const text = "Write `[label](1)` and `{0}` into the settings file of the agent.";
    const [{ message }] = sarifOf(folderWith(`--- a.md\n${text}\n--- b.md\n${text}`)).results;
    expect(message.text).toContain("`\\[label\\](1)` and `{{0}}`");
  });

  test("marks quiet findings as suppressed", () => {
    const { results, invocations } = sarifOf(folderWith(`--- a.md\n${`${STOCK}\n\n`.repeat(40)}`), "--all");
    expect(results).toMatchObject([{ suppressions: [{ kind: "external" }] }]);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("GitHub ignores suppressions");
  });
});

describe("GitHub annotations", () => {
  test("stand on the new copy, at the configured severity", () => {
    const root = repositoryWith(`--- .sayonce.json\n{ "severity": { "exact": "error" } }\n--- docs/z.md\n${S}`);
    write(root, "docs/a,b.md", `# Title\n\n${S}`);
    const id = JSON.parse(check(root, "--format", "json").stdout).findings[0].id.slice(0, 8);
    expect(check(join(root, "docs"), "--since", "HEAD", "--format", "github")).toMatchObject({
      status: 1,
      stdout:
        "::error file=docs/a%2Cb.md,line=3,endLine=3,col=1,endColumn=52,title=Sayonce (exact)::" +
        `1 sentence in 2 places.%0Adocs/a,b.md:3, docs/z.md:1: ${S}\n` +
        "1 finding (1 exact) since HEAD, in 2 files, 2 sentences.\n" +
        `If it is meant, accept it: sayonce keep ${id} --since HEAD\n`,
    });
  });

  test("say so where GitHub will not show them all", () => {
    const sections = manySentences(22)
      .flatMap((text, at) => (at % 2 ? [] : `# Title\n\n${text}\n`))
      .join("\n");
    const { stdout } = check(folderWith(`--- a.md\n${sections}--- b.md\n${sections}`), "--all", "--format", "github");
    expect(stdout).toMatch(/^::notice title=Sayonce::GitHub shows only 9 of these 11 notices\./);
  });

  test.skipIf(process.platform === "win32")("no file's name becomes a command to the runner", () => {
    const { stdout } = check(folderWith(`--- a.md\n${S}\n--- ::warning::b.md\n${S}`));
    expect(stdout).toContain("./::warning::b.md:1:1");
    expect(stdout).not.toMatch(/^\s*::/m);
  });

  test.each(["github", "text", "json", "sarif"])("no text becomes a command to the runner, as %s", (format) => {
    const text = "::error::Type `%0A::stop-commands::x` and `##[error]` into the settings file of the agent.";
    const { stdout } = check(folderWith(`--- a.md\n${text}\n--- b.md\n${text}`), "--format", format);
    expect(stdout).toContain(format === "github" ? "`%250A::stop-commands" : "stop-commands");
    expect(stdout).not.toMatch(/^\s*::(?!notice file=)|##\[/m);
  });
});

describe("copies that disagree", () => {
  const NINETY = T.replace("thirty", "ninety");
  const [OLD, NEW] = [T.replace("thirty", "[-thirty-]"), T.replace("thirty", "{+ninety+}")];

  test("stale shows old beside new in every format", () => {
    const root = repositoryWith(`--- a.md\n${T}\n--- b.md\n${T}\n--- c.md\n${T}`);
    write(root, "c.md", NINETY);
    const as = (format) => check(root, "--since", "HEAD", "--format", format).stdout;
    expect(as("text")).toMatch(/^stale: 2 other places still say the old thing \[\w{8}\]\n/);
    expect(as("text")).toContain(
      `]\n  c.md:1:1 now says:\n    | ${NEW}\n` + `  a.md:1:1\n  b.md:1:1 still say:\n    | ${OLD}\n`,
    );
    expect(as("github")).toMatch(/^::warning file=c\.md,.*\{\+ninety\+\}.*\[-thirty-\]/);
    expect(JSON.parse(as("json")).findings[0].occurrences).toMatchObject([
      { file: "c.md", role: "edited", text: NINETY, previousText: T },
      { file: "a.md", text: T, verbatim: true },
      { file: "b.md", text: T, verbatim: true },
    ]);
    const [{ ruleId, level, message }] = sarifOf(root, "--since", "HEAD").results;
    expect([ruleId, level, message.text]).toEqual(["stale", "warning", expect.stringMatching(/ninety[^]*thirty/)]);
  });

  test("stale shows the edited copy's old text if the twin is worded otherwise", () => {
    const root = repositoryWith(`--- a.md\n${T.replace("removed", "deleted")}\n--- b.md\n${T}`);
    write(root, "b.md", NINETY);
    expect(check(root, "--since", "HEAD").stdout).toContain(`  before the edit:\n    | ${OLD}\n  a.md:1:1 still says:`);
  });

  test("drift points at its spot, with the word diff", () => {
    const passage = (text) => [U, V, text, W].join("\n");
    const root = folderWith(`--- a.md\n${passage(T)}\n--- b.md\n${passage(NINETY)}`);
    expect(check(root).stdout).toContain(`]\n  a.md:3:1\n    | ${OLD}\n  b.md:3:1\n    | ${NEW}\n`);
    expect(sarifOf(root).results[0].locations[0].physicalLocation.region).toMatchObject({
      startLine: 3,
      endLine: 3,
      snippet: { text: NINETY },
    });
  });

  test("drift shows where a copy lacks an item", () => {
    const list = [S, T, U, V].map((item) => `- ${item}\n`).join("");
    const { stdout } = check(folderWith(`--- a.md\n${list}--- b.md\n${list}- ${W}`));
    expect(stdout).toMatch(
      /b\.md:5:3\n.*\{\+Large .* parallel\.\+\}\n {2}a\.md:4:\d+ does not say that, which would follow this:\n.*Passwords/,
    );
  });
});

test("generated pages are one finding that says how to exclude them, and that a baseline accepts as they grow", () => {
  const page = (...texts) => `<!-- Generated by a script. Do not edit. -->\n\n${texts.join("\n\n# Title\n\n")}`;
  const root = repositoryWith(`--- api/a.md\n${page(S, T)}\n--- api/b.md\n${page(S, T)}`);
  const advice = 'add "api/*.md" to "exclude" in .sayonce.json';
  expect(check(root).stdout).toMatch(/^generated: \d findings? in 2 pages of api\/ marked as generated \[/);
  for (const format of ["text", "github"]) expect(check(root, "--format", format).stdout).toContain(advice);
  expect(sarifOf(root).results).toMatchObject([{ message: { text: expect.stringContaining(advice) } }]);
  expect(JSON.parse(check(root, "--format", "json").stdout).findings).toMatchObject([{ generated: { folder: "api" } }]);

  check(root, "--update-baseline");
  write(root, "api/new/c.md", page(S, T));
  expect([check(root).status, check(root, "--since", "HEAD", "--no-baseline").status]).toEqual([0, 0]);
});

describe("a long text report", () => {
  const sections = (texts) => texts.map((text) => `# Title\n\n${text}\n`).join("\n");
  const many = [
    S,
    T,
    U,
    V,
    W,
    "Snapshots share unchanged blocks, which keeps the repository small.",
    "The proxy drops idle connections after the grace period ends.",
  ];
  // The labels keep them from being quiet.
  const labels = `--- .sayonce/labels.pairs\na\tb\tlabel\n${many.map((text) => `${text}\t${text}\tsame\n`).join("")}`;
  const fixture = `${labels}--- a.md\n${sections(many)}\n--- b.md\n${sections(many.slice(1))}\n--- c.md\n${S}`;

  test("starts with the kinds, the files that share most and the next step", () => {
    const { stdout } = check(folderWith(fixture));
    expect(stdout).toMatch(/^7 findings in 3 files[^]*?\n +7 exact .*\n\n.*\n +6 a.md and b.md\n +1 a.md and c.md\n/);
    expect(stdout.split("\n").slice(0, 24).join("\n")).toContain("--update-baseline");
    expect(stdout.match(/^exact:/gm)).toHaveLength(7);
  });

  test("--limit cuts the findings, not the counts", () => {
    const { stdout } = check(folderWith(fixture), "--limit", "2");
    expect(stdout.match(/^exact:/gm)).toHaveLength(2);
    expect(stdout).toContain("5 more findings not shown: add --limit 7.\n\n7 findings");
  });
});
