import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { folderWith, S, S_REWORDED, T, temporaryFolder, U, V, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { check, sayonce, verdict } from "./sayonce";

const run = (root, ...args) => sayonce(root, [...args, "--threads", "0"]);
const idIn = (root, ...args) => /\[([\da-f]{8})\]$/m.exec(check(root, ...args).stdout)[1];
const read = (root, name) => readFileSync(join(root, name), "utf8");

describe("keep and label", () => {
  test("the command that a failing gate prints makes it pass", () => {
    const root = repositoryWith(`--- docs/a.md\n${T}\n\n# More\n\n${S}\n--- docs/b.md\n${T}`);
    write(root, "docs/b.md", `${T.replace("thirty", "ninety")}\n\n# Else\n\n${S}`);
    const gate = ["docs", "--since", "HEAD"];
    const [, command] = /accept them: sayonce (keep \w{8} \w{8} docs --since HEAD)$/m.exec(check(root, ...gate).stdout);
    expect(run(root, ...command.split(" ")).stdout).toMatch(
      /^Dismissed \w{8}, stale.*\nKept \w{8}, exact.*\n.*kept.json/,
    );
    expect(check(root, ...gate)).toMatchObject({ status: 0, stdout: expect.not.stringContaining("sayonce keep") });
  });

  test("a label takes the JSON's id, and a verbatim copy has nothing to label", () => {
    const root = folderWith(`--- a.md\n${S}\n\n# More\n\n${T}\n--- b.md\n${S_REWORDED}\n--- c.md\n${T}`);
    const { findings } = JSON.parse(check(root, "--format", "json").stdout);
    const idOf = (wanted) => findings.find(({ kind }) => kind === wanted).id;
    expect(run(root, "label", idOf("paraphrase"), "parallel").status).toBe(0);
    expect(read(root, ".sayonce/labels.pairs")).toMatch(/agent.*\t.*agent.*\tparallel\n$/);
    expect(verdict(root)).toEqual([1, "exact a.md c.md"]);
    const refused = run(root, "label", idOf("exact").slice(0, 5), "same");
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("sayonce keep") });
  });

  test("an unknown or ambiguous id changes nothing", () => {
    // Of 17 ids, two start alike.
    const sections = Array.from(
      { length: 17 },
      (_, at) => `# ${at}\n\nDie Warteschlange ${at} wird jede Nacht vollständig geleert.`,
    );
    const root = folderWith(`--- a.md\n${sections.join("\n\n")}\n--- b.md\n${sections.join("\n\n")}`);
    const starts = JSON.parse(check(root, "--all", "--format", "json").stdout).findings.map(({ id }) => id[0]);
    const shared = starts.find((start, at) => starts.indexOf(start) !== at);
    expect(run(root, "keep", shared)).toMatchObject({ status: 2, stderr: expect.stringContaining("several ids") });
    expect(run(root, "keep", "0000000000")).toMatchObject({ status: 2, stderr: expect.stringContaining("No finding") });
    expect(existsSync(join(root, ".sayonce"))).toBe(false);
  });
});

describe("extract", () => {
  const SITE = `--- mkdocs.yml\nsite_name: A\n--- docs/a.md\n${S}\n--- docs/b.md\n# B\n\n${S}\n`;
  const SNIPPET = '--8<-- "includes/x.md"';

  test("prints a diff that git applies, and names the setting", () => {
    const root = repositoryWith(`${SITE}--- docs/c.md\n${S_REWORDED}\n`);
    const { stdout, stderr } = run(root, "extract", idIn(root), "--name", "x", "--from", "docs/b.md:3", "--dry-run");
    expect(stderr).toMatch(/Left docs\/c.md:1:1.*--reworded.*\n.*pymdownx.snippets/);
    expect(existsSync(join(root, "includes"))).toBe(false);
    execFileSync("git", ["apply"], { cwd: root, input: stdout });
    const texts = ["includes/x.md", "docs/a.md", "docs/c.md"].map((name) => read(root, name).replaceAll("\r", ""));
    expect(texts).toEqual([`${S}\n`, `${SNIPPET}\n`, `${S_REWORDED}\n`]);
  });

  test("keeps each page's encoding and line ends, and ends the finding", () => {
    const root = folderWith(`${SITE}--- docs/c.md\n${S_REWORDED}\n`);
    const pages = {
      "docs/bom.md": (text) => Buffer.from(`\uFEFF# Café\r\n\r\n${text}\r\n`),
      "docs/wide.md": (text) => iconv.encode(`# Café\n\n${text}\n`, "utf-16le", { addBOM: true }),
      "docs/old.md": (text) => iconv.encode(`# Café\n\n${text}\n`, "windows-1252"),
    };
    for (const [name, bytesOf] of Object.entries(pages)) write(root, name, bytesOf(S));
    expect(run(root, "extract", idIn(root), "--name", "x", "--reworded").stdout).toContain("in 6 places");
    for (const [name, bytesOf] of Object.entries(pages)) {
      expect([...readFileSync(join(root, name))]).toEqual([...bytesOf(SNIPPET)]);
    }
    expect(verdict(root)).toEqual([0]);
  });

  test("drops no fact that only one copy has, even with --reworded", () => {
    const more = `${U} ${T.replace("are kept", "are encrypted with your own key, kept")} ${V}\n`;
    const root = folderWith(`--- mkdocs.yml\nsite_name: A\n--- docs/a.md\n${U} ${T} ${V}\n--- docs/b.md\n${more}`);
    const result = run(root, "extract", idIn(root), "--reworded", "--from", "docs/a.md");
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("One copy says something") });
    expect(read(root, "docs/b.md")).toBe(more);
  });

  test("names the file after the part that can go, and says that it is a part", () => {
    const text = `${T}\n\n/// note\n\n${S} ${U}\n\n///\n`;
    const root = folderWith(`--- mkdocs.yml\nsite_name: A\n--- docs/a.md\n${text}--- docs/b.md\n${text}`);
    const id = idIn(root);
    expect(run(root, "extract", id, id)).toMatchObject({ status: 2, stderr: expect.stringContaining("one id") });
    const { stdout } = run(root, "extract", id);
    expect(stdout).toContain("The file has 2 of the 3 sentences.");
    const [, file, word] = /Wrote (includes\/(\w+)\S+),/.exec(stdout);
    expect([read(root, file), S.toLowerCase().includes(word), T.toLowerCase().includes(word)]).toEqual([
      `${S} ${U}\n`,
      true,
      false,
    ]);
  });

  test("says what to do where there are no includes", () => {
    const root = folderWith(`--- a.md\n${S}\n--- b.md\n${S}`);
    expect(run(root, "extract", idIn(root))).toMatchObject({ status: 2, stderr: expect.stringContaining("in step") });
  });

  test.skipIf(process.platform === "win32")("writes nothing through a link that leaves the root", () => {
    const [root, outside] = [folderWith(SITE), temporaryFolder()];
    symlinkSync(outside, join(root, "includes"));
    expect(run(root, "extract", idIn(root), "--name", "x").status).toBe(2);
    expect([existsSync(join(outside, "x.md")), read(root, "docs/a.md")]).toEqual([false, `${S}\n`]);
  });
});

test("the markdown report is short, and the docs' text stays text", () => {
  const text =
    "Ask @octocat about #12 at https://example.org, or put \\<b\\> and `a|b` into the \\[settings\\](x) file.";
  const root = folderWith(`--- a.md\n${text}\n\n# More\n\n${T}\n--- b.md\n${text}\n--- c.md\n${T}`);
  const { status, stdout } = check(root, "--format", "markdown", "--all");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^### Sayonce\n\n2 findings.*\n\n- \*\*exact\*\*: 1 sentence in 2 places \(`\w{8}`\)\n {2}- `a.md:/,
  );
  expect(stdout).toContain("\\<b\\> and `a|b` into the \\[settings\\](x)");
  expect(stdout).not.toMatch(/@octocat|#12|https:\/\//);
  expect(stdout).toMatch(/`sayonce keep [\w ]+`\n$/);
  expect(check(root, "--format", "markdown", "--all", "--limit", "1").stdout).toContain("1 more finding not shown");
});
