/* global acquireVsCodeApi, document, window */
const vscode = acquireVsCodeApi();

document.addEventListener("click", ({ target }) => {
  const { answer, side, train } = target.closest("button")?.dataset ?? {};
  if (answer) vscode.postMessage({ action: "answer", answer });
  if (side) vscode.postMessage({ action: "open", side: Number(side) });
  if (train !== undefined) vscode.postMessage({ action: "train" });
});

document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === key.toUpperCase())?.click();
});

// The extension has escaped the documents' text. Replacing the pair alone keeps the focus where it is.
window.addEventListener("message", ({ data }) => {
  if (typeof data === "string") document.querySelector("main").innerHTML = data;
});
vscode.postMessage({ action: "ready" });
