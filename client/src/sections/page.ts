// Two sections side by side, as HTML. Whatever comes from a document passes through `escapeHtml`.
import {
  captionOf,
  type SectionPlace,
  type SectionsResult,
  type ShownPiece,
  type ShownRow,
  RELATION_NAMES,
} from "../../../server/src/lsp/protocol";
import { escapeHtml } from "../text";
import { type Assets, webviewPage } from "../webviewPage";

type Sides = readonly [SectionPlace, SectionPlace];

/** Backticks enclose code, which a mark may cut through. */
function textHtml({ type, stretches }: ShownPiece): string {
  if (type !== "statement") return escapeHtml(stretches.join(""));
  let isCode = false;
  const html = stretches.map((stretch, at) => {
    const parts = stretch.split("`").map((part, index) => {
      if (index > 0) isCode = !isCode;
      return isCode && part ? `<code>${escapeHtml(part)}</code>` : escapeHtml(part);
    });
    return at % 2 === 1 ? `<mark>${parts.join("")}</mark>` : parts.join("");
  });
  return html.join("");
}

function pieceHtml(piece: ShownPiece | undefined, side: number, row: number): string {
  if (!piece) return "<td></td>";
  const link = piece.hasOwnLink ? ` <small>has a link that the other lacks</small>` : "";
  const data = `data-side="${side}" data-row="${row}" title="${piece.isOwn ? "Only on this side. " : ""}Select it in its file"`;
  const text = `<div role="button" tabindex="0" ${data}>${textHtml(piece)}${link}</div>`;
  return `<td class="${piece.type}${piece.isOwn ? " own" : ""}">${text}</td>`;
}

function rowHtml({ relation, a, b }: ShownRow, index: number): string {
  const { sign = "", name = "" } = relation ? RELATION_NAMES[relation] : {};
  const between = `<td class="sign" title="${name}" aria-label="${name}">${sign}</td>`;
  const isSettled = relation === "same" && !a?.hasOwnLink && !b?.hasOwnLink;
  return `<tr class="${relation ?? ""}${isSettled ? " settled" : ""}">${pieceHtml(a, 0, index)}${between}${pieceHtml(b, 1, index)}</tr>`;
}

function nameHtml(place: SectionPlace, side: number, isGone: boolean): string {
  const [path, caption] = [escapeHtml(place.path), escapeHtml(captionOf(place))];
  if (isGone) return `<th>${path} <span>${caption} has gone</span></th>`;
  const name = `<button data-side="${side}" title="Select all that is under its heading">${path}</button> <span>${caption}</span>`;
  const link = `<button data-side="${side}" data-action="link" title="A link to this side, to paste into the other">Copy link</button>`;
  return `<th>${link}${name}</th>`;
}

function countsHtml(rows: readonly ShownRow[]): string {
  const item = (style: string, count: number, name: string): string =>
    `<li class="${style}"><b>${count}</b> ${name}</li>`;
  const matched = Object.entries(RELATION_NAMES).flatMap(([relation, { name }]) => {
    const count = rows.filter((row) => row.relation === relation).length;
    return count > 0 ? item(relation, count, name) : [];
  });
  const own = (["a", "b"] as const).map((side) => {
    const count = rows.filter((row) => row[side]?.isOwn).length;
    return item(count > 0 ? "own" : "", count, `only on the ${side === "a" ? "left" : "right"}`);
  });
  return [...matched, ...own].join("");
}

/** What the page's script puts in its `main`, again after each edit. */
export function sectionsHtml(sides: Sides, { sides: places, rows }: SectionsResult, isFinal: boolean): string {
  const [left, right] = sides.map((place, side) => nameHtml(place, side, !places[side]));
  return `<ul role="status">${countsHtml(rows)}${isFinal ? "" : "<li>Looking closer…</li>"}</ul>
<table><thead><tr>${left}<td class="sign"></td>${right}</tr></thead>
<tbody>${rows.map(rowHtml).join("\n")}</tbody></table>`;
}

export function sectionsPage(assets: Assets): string {
  const body = `<header>
<span>Click a sentence to edit it. This view follows your changes.</span>
<label><input type="checkbox" id="hide"> Hide what both say</label>
</header>
<main></main>`;
  return webviewPage("Sayonce: Sections", assets, body);
}
