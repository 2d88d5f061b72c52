// Retakes the pictures in docs/images, on examples/. Given a folder, it puts every scene in every theme there instead.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { asPairsFile, TEAM_PAIRS } from "../tuning/fixture";
import { withCodeServer } from "./launch/codeServer.mjs";
import { Sandbox } from "./launch/sandbox.mjs";
import { comparisonPanel, hoverOver, listRow, quickOpen, repeatUntil, runCommand } from "./launch/workbench.mjs";

const SENTENCE = "The first backup copies every file";
const LINE =
  1 +
  readFileSync("examples/guide/quickstart.md", "utf8")
    .split("\n")
    .findIndex((line) => line.startsWith(SENTENCE));
const THEMES = {
  dark: { name: "Dark Modern", className: "vs-dark" },
  light: { name: "Light Modern", className: "vs" },
  "high-contrast": { name: "Dark High Contrast", className: "hc-black" },
  "high-contrast-light": { name: "Light High Contrast", className: "hc-light" },
};
const PICTURES = {
  "hover dark": "hover",
  "hover light": "hover-light",
  "hover high-contrast": "hover-high-contrast",
  "duplicates dark": "duplicates",
  "sections light": "sections",
  "compare light": "compare",
  "search dark": "search",
  "labelling dark": "labelling",
  "stale dark": "stale",
};

async function openSentence(page: Page) {
  await quickOpen(page, `quickstart.md:${LINE}`, "quickstart.md");
  await page.locator(".squiggly-info").first().waitFor();
  return page.locator(".view-line", { hasText: new RegExp(SENTENCE.replaceAll(" ", "\\s")) }).first();
}

const SCENES: Record<string, (page: Page) => Promise<unknown>> = {
  async hover(page) {
    await page.setViewportSize({ width: 1100, height: 480 });
    await hoverOver(page, await openSentence(page));
  },
  async stale(page) {
    await page.setViewportSize({ width: 1100, height: 480 });
    await openSentence(page);
    const line = page.locator(".view-line", { hasText: /Backups\sare\skept/ });
    await line.click();
    await page.keyboard.press("End");
    for (let words = 0; words < 5; words++) await page.keyboard.press("Control+ArrowLeft");
    await page.keyboard.press("Control+Shift+ArrowRight");
    await page.keyboard.insertText("ninety");
    await hoverOver(page, page.locator(".squiggly-warning").first());
  },
  async search(page) {
    await openSentence(page);
    await runCommand(page, "Sayonce: Search by Meaning");
    // Or the box shows its tooltip.
    await page.mouse.move(0, 0);
    await page.getByPlaceholder("Have we said this").fill("When are old backups deleted?");
    await listRow(page, "Backups are kept").waitFor();
  },
  async compare(page) {
    await page.setViewportSize({ width: 1200, height: 560 });
    await openSentence(page);
    await runCommand(page, "Sayonce: Compare Selection With...");
    await listRow(page, "Closest Sentences").click();
    await listRow(page, "can take a long time because").click();
    await comparisonPanel(page);
  },
  async labelling(page) {
    await page.setViewportSize({ width: 960, height: 440 });
    await runCommand(page, "Sayonce: Label Pairs");
    await (await comparisonPanel(page)).locator(".sentence").first().waitFor();
  },
  async sections(page) {
    await page.setViewportSize({ width: 1200, height: 760 });
    await runCommand(page, "Sayonce: Show Duplicates");
    await page.locator(".part.panel .monaco-list-row", { hasText: /laptops\.md.*statements here/ }).click();
    const panel = await comparisonPanel(page);
    await panel.locator("tr.same").first().waitFor();
    await panel.getByText("Looking closer").waitFor({ state: "detached" });
  },
  async duplicates(page) {
    await page.setViewportSize({ width: 1200, height: 760 });
    await runCommand(page, "Sayonce: Show Duplicates");
    await page.locator(".part.panel .monaco-list-row", { hasText: SENTENCE }).click();
    await page.locator(".editor-group-container").nth(1).locator(".squiggly-info").first().waitFor();
    await repeatUntil(page.locator(".action-widget", { hasText: "Use the wording" }), () =>
      page.keyboard.press("Control+."),
    );
  },
};

const reviewFolder = process.argv[2];
const sandbox = new Sandbox({
  "editor.minimap.enabled": false,
  "editor.wordWrap": "on",
  "editor.stickyScroll.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.snippets.codeActions.enabled": false,
  "breadcrumbs.enabled": false,
  "workbench.activityBar.location": "hidden",
});
cpSync("examples", sandbox.workspace, { recursive: true });
// Enough labels for the panel to offer training. None is of these docs.
mkdirSync(join(sandbox.workspace, ".sayonce"));
writeFileSync(join(sandbox.workspace, ".sayonce/labels.pairs"), asPairsFile(TEAM_PAIRS));
try {
  await withCodeServer(
    sandbox,
    async (server) => {
      const page = await server.open({ openFile: join(sandbox.workspace, "guide/quickstart.md") });
      await page.locator(".squiggly-info").first().waitFor();
      await runCommand(page, "View: Close Primary Side Bar");
      for (const [theme, { name, className }] of Object.entries(THEMES)) {
        await runCommand(page, "Preferences: Color Theme");
        await page.getByPlaceholder("Select Color Theme").fill(name);
        await listRow(page, name).click();
        await page.locator(`.monaco-workbench.${className}`).waitFor();
        for (const [scene, arrange] of Object.entries(SCENES)) {
          const picture = reviewFolder ? `${scene}-${theme}` : PICTURES[`${scene} ${theme}`];
          if (!picture) continue;
          await arrange(page);
          await page.screenshot({
            path: join(reviewFolder ?? "docs/images", `${picture}.png`),
            animations: "disabled",
          });
          await page.keyboard.press("Escape");
          await page.mouse.move(0, 0);
          if (scene === "stale") await runCommand(page, "File: Revert File");
          await runCommand(page, "View: Close All Editor Groups");
          if (await page.locator(".part.panel").isVisible()) await runCommand(page, "View: Toggle Panel Visibility");
        }
      }
    },
    1.5,
  );
} finally {
  sandbox.remove();
}
