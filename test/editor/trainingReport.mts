import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asPairsFile, TEAM_PAIRS, UNSEEN_PAIR } from "../tuning/fixture";
import type { CodeServer } from "./launch/codeServer.mjs";
import type { Sandbox } from "./launch/sandbox.mjs";
import { runCommand } from "./launch/workbench.mjs";

/** Only a real click shows that the panel lets its buttons run their commands. */
export async function checkTrainingReport(server: CodeServer, { workspace }: Sandbox) {
  mkdirSync(join(workspace, ".sayonce"), { recursive: true });
  writeFileSync(join(workspace, ".sayonce/labels.pairs"), asPairsFile(TEAM_PAIRS));
  UNSEEN_PAIR.forEach((text, at) => writeFileSync(join(workspace, `platform${at}.md`), `${text}\n`));
  const page = await server.open({ openFile: join(workspace, "platform0.md") });
  const [mark, report] = [page.locator(".squiggly-info").first(), page.frameLocator("iframe.webview")];
  await page.locator(".view-line").first().waitFor();

  await runCommand(page, "Sayonce: Fine-tune on Workspace Pairs");
  await mark.waitFor();
  await report.frameLocator("#active-frame").getByRole("link", { name: "Revert" }).click();
  await mark.waitFor({ state: "detached" });
  await report.frameLocator("#active-frame").getByRole("link", { name: "Adopt" }).click();
  await mark.waitFor();
  console.log("  ✔ the training report's buttons revert and adopt the model");
  return page;
}
