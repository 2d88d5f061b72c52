// What a writer does with mouse and keyboard, for the checks and screenshots that run in a browser.
import type { Locator, Page } from "playwright-core";
import { PATIENCE_MS } from "./codeServer.mjs";

const ONE_ATTEMPT = { timeout: 10_000 };

/** A gesture is lost if the workbench is busy, redraws under it or moves the focus. */
async function retry(attempt: () => Promise<unknown>) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function repeatUntil(effect: Locator, gesture: () => Promise<unknown>) {
  return retry(() => gesture().then(() => effect.first().waitFor(ONE_ATTEMPT)));
}

export function listRow(page: Page, text: string | RegExp) {
  return page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
}

/** Types into Quick Open, where `>` starts a command, and chooses a row. */
export async function quickOpen(page: Page, typed: string, row: string | RegExp) {
  await retry(async () => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(typed, ONE_ATTEMPT);
    await listRow(page, row).click(ONE_ATTEMPT);
  });
}

export function runCommand(page: Page, title: string) {
  return quickOpen(page, `>${title}`, title);
}

/** Moves the mouse onto a marked sentence, and returns the hover once Sayonce's part of it is there. */
export async function hoverOver(page: Page, squiggle: Locator) {
  const hover = page.locator(".monaco-hover", { has: page.locator("span[style*='sayonce']") });
  await squiggle.waitFor();
  await repeatUntil(hover, async () => {
    const { x, y, height } = (await squiggle.boundingBox())!;
    await page.mouse.move(0, 0);
    await page.mouse.move(x + 20, y + height / 2);
    await page.mouse.move(x + 24, y + height / 2);
  });
  return hover;
}

/** The comparison panel, once its style and script have loaded. */
export async function comparisonPanel(page: Page) {
  const panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  const frame = await (await panel.locator("main").elementHandle())!.ownerFrame();
  await frame!.waitForFunction("document.readyState === 'complete'");
  return panel;
}
