import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ONLY_A, PAGE_A, PAGE_B, RESTART } from "../support/sections";
import type { CodeServer } from "./launch/codeServer.mjs";
import type { Sandbox } from "./launch/sandbox.mjs";
import { comparisonPanel, runCommand } from "./launch/workbench.mjs";

/** Uses the view of two sections with mouse and keyboard, since no API reaches into a panel. */
export async function checkMerging(server: CodeServer, { workspace }: Sandbox) {
  writeFileSync(join(workspace, "guide.md"), PAGE_A);
  writeFileSync(join(workspace, "handbook.md"), PAGE_B);
  const page = await server.open({ openFile: join(workspace, "guide.md") });
  await page.locator(".squiggly-info").first().waitFor();
  await runCommand(page, "Sayonce: Show Duplicates");
  await page.locator(".part.panel .monaco-list-row", { hasText: "guide.md › Running" }).click();
  const panel = await comparisonPanel(page);
  await panel.getByLabel("Hide what both say").check();
  await panel.getByText(RESTART).waitFor({ state: "hidden" });

  await panel.locator("td.own").getByText(ONLY_A).click();
  await page.getByText(`(${ONLY_A.length} selected)`).waitFor();
  await page.keyboard.press("Delete");
  await panel.getByText("0 only on the left").waitFor();
  await runCommand(page, "File: Revert File");
  await page.close();
  console.log("  ✔ a click in the view of two sections selects the sentence, and the view follows its edit");
}
