import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { S, S_REWORDED } from "../lsp/sentences";
import type { CodeServer } from "./launch/codeServer.mjs";
import type { Sandbox } from "./launch/sandbox.mjs";
import { comparisonPanel, hoverOver, listRow, runCommand } from "./launch/workbench.mjs";

const backgroundOf = (element: Element) => getComputedStyle(element).backgroundColor;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

/** Uses the installed extension with mouse and keyboard: no API shows whether a style survived the sanitiser. */
export async function checkRendering(server: CodeServer, { workspace }: Sandbox) {
  writeFileSync(join(workspace, "one.md"), `${S_REWORDED}\n`);
  writeFileSync(join(workspace, "two.md"), `${S}\n`);
  const page = await server.open({ openFile: join(workspace, "one.md") });

  const hover = await hoverOver(page, page.locator(".squiggly-info").first());
  assert.match(await hover.innerText(), /Paraphrase · \d+%/);
  assert.notEqual(await hover.locator("span[style*='highAttention']").first().evaluate(backgroundOf), TRANSPARENT);
  console.log("  ✔ the installed extension underlines a paraphrase, and shades its hover");

  await runCommand(page, "Sayonce: Toggle Attention Shading");
  const shadedWord = page.locator(".view-overlays [class*='TextEditorDecorationType']").first();
  assert.notEqual(await shadedWord.evaluate(backgroundOf), TRANSPARENT);
  console.log("  ✔ attention shades the words in the editor");

  await runCommand(page, "Sayonce: Compare Selection With...");
  await listRow(page, "Closest Sentences").click();
  await listRow(page, S).click();
  const panel = await comparisonPanel(page);
  assert.notEqual(await panel.locator(".sentence .shade-3").first().evaluate(backgroundOf), TRANSPARENT);
  await panel.getByRole("button", { name: "Not a duplicate" }).press("Enter");
  await panel.getByRole("button", { pressed: true }).waitFor();
  assert.ok(readFileSync(join(workspace, ".sayonce/labels.pairs"), "utf8").includes(`${S_REWORDED}\t${S}\tnot-same`));
  await page.locator(".squiggly-info").first().waitFor({ state: "detached" });
  await panel.getByRole("button", { name: "Is a duplicate" }).click();
  await panel.getByRole("heading", { name: "Same statement" }).waitFor();
  assert.equal(
    readFileSync(join(workspace, ".sayonce/labels.pairs"), "utf8"),
    `a\tb\tlabel\n${S_REWORDED}\t${S}\tsame\n`,
  );
  console.log("  ✔ the panel is shaded, and its buttons keep one label for the pair");

  await runCommand(page, "View: Close All Editor Groups");
  writeFileSync(join(workspace, ".sayonce/labels.pairs"), "");
  await runCommand(page, "Sayonce: Label Pairs");
  const labelling = await comparisonPanel(page);
  await labelling.locator(".sentence").first().click();
  await page.keyboard.press("y");
  await labelling.getByText("1 pair labelled").waitFor();
  await labelling.getByText("Last answer: Yes").waitFor();
  assert.match(readFileSync(join(workspace, ".sayonce/labels.pairs"), "utf8"), /\tsame\n$/);
  await page.keyboard.press("u");
  await labelling.getByText("0 pairs labelled").waitFor();
  console.log("  ✔ one key labels a pair, and one takes it back");
}
