import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../../server/src/io/modelStore";

let model;
beforeAll(async () => (model = await loadModel()));

const same = (a, b) => model.judge([[a, b]])[0].probabilities.same;

test("a rewording scores as the same statement", () => {
  const score = same(
    "Restart the agent after you edit its settings file.",
    "After editing its settings file, restart the agent.",
  );
  expect(score).toBeGreaterThan(model.thresholds.same.normal);
});

test.each([
  ["another subject", "Set `width` to resize the preview pane.", "Set `height` to resize the preview pane."],
  [
    "another number",
    "Backups are kept for thirty days and then removed.",
    "Backups are kept for ninety days and then removed.",
  ],
  [
    "a negation",
    "Restart the agent after you edit its settings.",
    "Do not restart the agent after you edit its settings.",
  ],
  ["another topic", "Backups are kept for thirty days and then removed.", "The toolbar can be docked on either side."],
])("%s does not", (_, a, b) => {
  expect(same(a, b)).toBeLessThan(model.thresholds.same.high);
});

test("a lead-in is stock and a statement is not", () => {
  const stock = (text) => model.judge([[text, text]])[0].stock;
  expect(stock("For more information, see the following example:")).toBeGreaterThan(model.thresholds.stock);
  expect(stock("Backups are kept for thirty days and then removed.")).toBeLessThan(model.thresholds.stock);
});

test("an explanation places each word, shares out the attention, and marks and aligns what differs", () => {
  const text = "Call `_exit` to stop the worker quickly.";
  const { a, b } = model.explain(text, "To stop the worker fast, call `_Exit`.");
  expect(a.map(({ start, end }) => text.slice(start, end))).toEqual(a.map((word) => word.text));
  expect(a.reduce((sum, { attention }) => sum + attention, 0)).toBeCloseTo(1, 4);
  expect(a.filter(({ differs }) => differs).map((word) => word.text)).toEqual(["`_exit`", "quickly"]);
  const partner = (word) => b[a.find((own) => own.text === word).alignedWith].text;
  expect([partner("worker"), partner("quickly")]).toEqual(["worker", "fast"]);
});

test.each([
  ["Restart the agent after you edit its settings file.", true],
  ["Configure `kubeconfig` for Kubernetes and Prometheus first.", true],
  ["Starten Sie den Agenten neu, nachdem Sie die Datei bearbeitet haben.", false],
  ["Redémarrez le service après avoir modifié la configuration.", false],
  ["Перезапустите агент после изменения файла настроек.", false],
  ["設定ファイルを編集したらエージェントを再起動してください。", false],
  ["It goes on and on, ".repeat(40), false],
])("understands %s: %s", (text, expected) => {
  expect(model.understands(text)).toBe(expected);
});
