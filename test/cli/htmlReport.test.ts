import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FULL_COVERAGE } from "../../server/src/io/files";
import { htmlReport } from "../../server/src/cli/reports/html";
import { folderWith, S, T, temporaryFolder, U, V, write } from "../support/docs";
import { repositoryWith } from "../support/git";
import { ONLY_A, PAGE_A, PAGE_B } from "../support/sections";
import { check } from "./sayonce";

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser"].map((name) => join(folder, name)),
);
const CHROME = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
  "/opt/google/chrome/chrome",
];
const executablePath = [...onPath, ...CHROME].find((path) => existsSync(path));

describe.skipIf(!executablePath && !process.env.CI)("the HTML report in a browser", () => {
  let browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error("CI must have Chrome, or chromium on its PATH.");
    browser = await chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
    });
  });
  afterAll(() => browser?.close());

  /** Fails the test if the page loads anything, throws, or breaks its own policy. */
  async function show(html) {
    const url = pathToFileURL(write(temporaryFolder(), "report.html", html)).href;
    const page = await browser.newPage();
    const faults = [];
    page.on("request", (request) => request.url() === url || faults.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    onTestFinished(() => expect(faults).toEqual([]));
    await page.goto(url);
    return page;
  }

  const reportOn = (root) => show(check(root, "--format", "html").stdout);
  const texts = (page, selector) => page.locator(selector).allTextContents();

  test("ranks, marks the differences, and filters by words, kind and files", async () => {
    const page = await reportOn(
      folderWith(
        `--- a.md\n${S}\n\n# Title\n\n${U} ${V}\n--- b.md\n${U} ${V}\n--- c.md\n${S.replace("edit", "change")}`,
      ),
    );
    expect(await texts(page, ".label")).toEqual(["exact", "paraphrase"]);
    expect((await texts(page, "mark")).sort()).toEqual(["change", "edit"]);
    expect(await texts(page, ".pair")).toEqual(["2a.mdb.md", "1a.mdc.md"]);

    await page.getByRole("searchbox").fill("C.md restart");
    expect([await texts(page, ".label"), await texts(page, ".pair")]).toEqual([["paraphrase"], ["1a.mdc.md"]]);
    await page.getByRole("searchbox").clear();
    for (const control of [page.getByRole("button", { name: "exact 1" }), page.locator(".pair").first()]) {
      await control.click();
      expect(await texts(page, ".label")).toEqual(["exact"]);
      await control.click();
      expect(await texts(page, "#count")).toEqual(["2 of 2"]);
    }
  });

  test("counts the files' sentences under the filter, and says when nothing is left", async () => {
    const page = await reportOn(folderWith(`--- a.md\n${T}\n\n# More\n\n${U}\n--- b.md\n${U}\n\n# Else\n\n${T}`));
    await page.getByRole("searchbox").fill("backups");
    expect(await texts(page, ".pair")).toEqual(["1a.mdb.md"]);
    await page.getByRole("searchbox").fill("zebra");
    await page.getByRole("button", { name: "Clear the filters" }).click();
    expect(await texts(page, ".pair")).toEqual(["2a.mdb.md"]);
  });

  test("leads with the sections that cover the same ground, which open side by side and obey the filters", async () => {
    const page = await reportOn(folderWith(`--- a.md\n${PAGE_A}--- b.md\n${PAGE_B}`));
    await page.getByText("4 of the 5 statements here are also there").click();
    await page.locator("details article").first().waitFor();
    expect(await texts(page, ".own:first-child")).toEqual([ONLY_A]);
    expect(await page.locator("tr.same").count()).toBe(4);
    await page.getByRole("searchbox").fill("zebra");
    expect(await page.locator("#ground").isVisible()).toBe(false);
  });

  test("shows markup in a text or a name as text", async () => {
    const text = "Put `</script><img src=x onerror=alert(1)><!--` and `$&` into the café's settings file.";
    const name = process.platform === "win32" ? "b&amp;" : "<img src=y>";
    const root = folderWith(`--- a.md\n${text}`);
    write(root, `${name}.md`, text);
    write(root, `${name}.rst`, "bin\0ary");
    const page = await reportOn(root);
    expect(await texts(page, "blockquote")).toEqual([text.replaceAll("`", "")]);
    expect(await texts(page, "code")).toEqual(["</script><img src=x onerror=alert(1)><!--", "$&"]);
    expect(await texts(page, "article .place")).toContain(`${name}.md:1`);
    expect(await page.textContent("header p")).toContain(`Skipped ${name}.rst`);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("shows a stale copy beside the edit", async () => {
    const root = repositoryWith(`--- docs/a.md\n${T}\n--- docs/b.md\n${T}`);
    write(root, "docs/b.md", T.replace("thirty", "ninety"));
    const page = await show(check(root, "--since", "HEAD", "--format", "html").stdout);
    expect(await texts(page, ".caption, mark")).toEqual(["now says:", "ninety", "still says:", "thirty"]);
    expect(await texts(page, ".pair small, .pair .place")).toEqual(["docs/", "a.md", "b.md"]);
  });

  test("says so when there is nothing", async () => {
    expect(await (await reportOn(folderWith(`--- a.md\n${T}`))).textContent("header p")).toMatch(/^No findings/);
  });

  test("draws a page of 10,000 findings at a time, and searches them all", async () => {
    const findings = Array.from({ length: 10_000 }, (_, index) => ({
      id: "abcdef",
      kind: "exact",
      severity: "information",
      score: 0.9,
      occurrences: [`a${index}.md`, `b${index}.md`].map((name) => ({
        file: resolve(name),
        range: { start: { line: 0 } },
        indexes: { start: 0, end: 1 },
        sentences: [{ text: `${T} Number ${index}.` }],
      })),
    }));
    const stats = { files: 20_000, sentences: 20_000 };
    const page = await show(
      htmlReport({
        findings,
        sections: () => [],
        stats,
        skipped: [],
        coverage: FULL_COVERAGE,
        hidden: 0,
        baselines: [],
      }),
    );
    expect(await page.locator("*").count()).toBeLessThan(1500);
    await page.locator("#findings > .more").click();
    expect(await page.locator("article").count()).toBe(100);
    await page.getByRole("searchbox").fill("9999");
    expect(await texts(page, "blockquote")).toEqual([`${T} Number 9999.`]);
  });
});
