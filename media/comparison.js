/* global acquireVsCodeApi, document, window */
const vscode = acquireVsCodeApi();

document.addEventListener("click", ({ target }) => {
  const { row, label, side } = target.closest("button")?.dataset ?? {};
  if (label) vscode.postMessage({ action: "label", row: Number(row), label });
  if (side) vscode.postMessage({ action: "open", side });
});

// The extension answers once a label is on disk.
window.addEventListener("message", ({ data: { html, row } }) => {
  document.querySelector("main").innerHTML = html;
  document.querySelector(`button[data-row="${Number(row)}"][aria-pressed="true"]`).focus();
});

document.addEventListener("mouseover", ({ target }) => {
  for (const word of document.querySelectorAll(".linked")) word.classList.remove("linked");
  const word = target.closest(".sentence .word");
  if (!word) return;
  const otherSide = word.parentElement.nextElementSibling ?? word.parentElement.previousElementSibling;
  word.classList.add("linked");
  otherSide.querySelector(`[data-index="${Number(word.dataset.partner)}"]`)?.classList.add("linked");
});
