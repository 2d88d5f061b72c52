import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, S, T, U, write } from "../support/docs";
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
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe("exact");
    expect(invocations[0].toolExecutionNotifications).toMatchObject([{ message: { text: "Skipped: binary" } }]);
  });

  test("lets no text become a link or a placeholder", () => {
    const text = "Write `[label](1)` and `{0}` into the settings file of the agent.";
    const [{ message }] = sarifOf(folderWith(`--- a.md\n${text}\n--- b.md\n${text}`)).results;
    expect(message.text).toContain("`\\[label\\](1)` and `{{0}}`");
  });

  test("marks quiet findings as suppressed", () => {
    const { results } = sarifOf(folderWith(`--- a.md\n${`${T}\n\n`.repeat(40)}`), "--all");
    expect(results).toMatchObject([{ suppressions: [{ kind: "external" }] }]);
  });
});

describe("GitHub annotations", () => {
  test("stand on the new copy, at the configured severity", () => {
    const root = repositoryWith(`--- .sayonce.json\n{ "severity": { "exact": "error" } }\n--- docs/z.md\n${S}`);
    write(root, "docs/a,b.md", `# Title\n\n${S}`);
    expect(check(join(root, "docs"), "--since", "HEAD", "--format", "github")).toMatchObject({
      status: 1,
      stdout:
        "::error file=docs/a%2Cb.md,line=3,endLine=3,col=1,endColumn=52,title=Sayonce (exact)::" +
        `1 sentence in 2 places.%0Adocs/a,b.md:3, docs/z.md:1: ${S}\n` +
        "1 finding (1 exact) since HEAD, in 2 files, 2 sentences.\n",
    });
  });

  test.each(["github", "text", "json", "sarif"])("no text becomes a command to the runner, as %s", (format) => {
    const text = "::error::Type `%0A::stop-commands::x` and `##[error]` into the settings file of the agent.";
    const { stdout } = check(folderWith(`--- a.md\n${text}\n--- b.md\n${text}`), "--format", format);
    expect(stdout).toContain(format === "github" ? "`%250A::stop-commands" : "stop-commands");
    expect(stdout).not.toMatch(/^\s*::(?!notice file=)|##\[/m);
  });
});

describe("a long text report", () => {
  const sections = (texts) => texts.map((text) => `# Title\n\n${text}\n`).join("\n");
  const many = [
    S,
    T,
    U,
    "Passwords are hashed with a random salt before they are stored.",
    "Large uploads are split into chunks that travel in parallel.",
    "Snapshots share unchanged blocks, which keeps the repository small.",
    "The proxy drops idle connections after the grace period ends.",
  ];
  const fixture = `--- a.md\n${sections(many)}\n--- b.md\n${sections(many.slice(1))}\n--- c.md\n${S}`;

  test("starts with the kinds, the files that share most and the next step", () => {
    const { stdout } = check(folderWith(fixture));
    expect(stdout).toMatch(/^7 findings in 3 files.*\n +7 exact .*\n\n.*\n +6 a.md and b.md\n +1 a.md and c.md\n/);
    expect(stdout.split("\n").slice(0, 24).join("\n")).toContain("--update-baseline");
    expect(stdout.match(/^exact:/gm)).toHaveLength(7);
  });

  test("--limit cuts the findings, not the counts", () => {
    const { stdout } = check(folderWith(fixture), "--limit", "2");
    expect(stdout.match(/^exact:/gm)).toHaveLength(2);
    expect(stdout).toContain("5 more findings not shown: add --limit 7.\n\n7 findings");
  });
});
