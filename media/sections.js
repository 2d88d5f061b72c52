/* global acquireVsCodeApi, document, window */
const vscode = acquireVsCodeApi();

function open(target) {
  const { action = "open", side, row } = target.closest("[data-side]")?.dataset ?? {};
  if (side) vscode.postMessage({ action, side: Number(side), row: row && Number(row) });
}

// Dragging over some words selects them for copying, and opens nothing.
document.addEventListener("click", ({ target }) => window.getSelection().isCollapsed && open(target));
document.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.role === "button" && open(target));

window.addEventListener("message", ({ data: { html, isNew, copied } }) => {
  if (html) document.querySelector("main").innerHTML = html;
  for (const button of document.querySelectorAll("[data-action=link]"))
    button.textContent = Number(button.dataset.side) === copied ? "Copied" : "Copy link";
  if (isNew) window.scrollTo(0, 0);
});
vscode.postMessage({ action: "ready" });
