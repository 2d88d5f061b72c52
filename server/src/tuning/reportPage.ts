import { escapeUTF8 } from "entities";
import type { EpochResult } from "../train/checkpoint";
import type { Mark } from "./marks";
import { describeChange, describeMarks, describeRun, describeVerdict, HOW_TESTED, qualityRows } from "./summary";
import type { TuningResult } from "./tune";

/** A link that looks like a button. */
export interface Action {
  readonly title: string;
  readonly href: string;
}

const MAX_ITEMS = 100;
const MAX_PLACES = 3;
const CHART = { width: 340, height: 190, left: 44, right: 10, top: 10, bottom: 36 };

// The variables take VS Code's theme, and the fallbacks a browser's.
const STYLE = `
:root { color-scheme: light dark }
body { font-family: var(--vscode-font-family, system-ui, sans-serif); line-height: 1.5; max-width: 52rem; margin: 1.5rem auto; padding: 0 1rem }
table { border-collapse: collapse }
th, td { padding: 0.25rem 1.5rem 0.25rem 0; text-align: right; border-bottom: 1px solid var(--vscode-panel-border, #8884) }
th:first-child { text-align: left }
tbody th { font-weight: normal }
figure { display: inline-block; margin: 0 1.5rem 0 0 }
svg text { fill: currentColor; font-size: 11px }
.axis { fill: none; stroke: currentColor; opacity: 0.5 }
.curve { fill: none; stroke: var(--vscode-charts-blue, #2a7de1); stroke-width: 2; stroke-linecap: round; opacity: 0.8 }
li { margin-bottom: 0.75rem }
li div { overflow-wrap: anywhere }
small { opacity: 0.75 }
summary { cursor: pointer; font-weight: 600; margin: 0.75rem 0 }
a.button { display: inline-block; padding: 0.3rem 0.9rem; margin-right: 0.5rem; border-radius: 2px; text-decoration: none; color: var(--vscode-button-foreground); background: var(--vscode-button-background); border: 1px solid var(--vscode-button-border, transparent) }`;

function chart(title: string, curves: readonly (readonly number[])[]): string {
  const { width, height, left, right, top, bottom } = CHART;
  const epochs = Math.max(2, ...curves.map((curve) => curve.length));
  const highest = Math.max(0.01, ...curves.flat());
  const x = (epoch: number): string => (left + (epoch / (epochs - 1)) * (width - left - right)).toFixed(1);
  const y = (loss: number): string => (top + (1 - loss / highest) * (height - top - bottom)).toFixed(1);
  const lines = curves.map(
    (curve) => `<path class="curve" d="M${curve.map((loss, i) => `${x(i)} ${y(loss)}`).join("L")}h0"/>`,
  );
  const label = (atX: string | number, atY: string | number, anchor: string, text: string | number): string =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}" dominant-baseline="middle">${text}</text>`;
  return `<figure><figcaption>${title}</figcaption><svg width="${width}" height="${height}" role="img" aria-label="${title} by epoch">
<path class="axis" d="M${left} ${top}V${y(0)}H${x(epochs - 1)}"/>${lines.join("")}
${[0, highest / 2, highest].map((loss) => label(left - 6, y(loss), "end", loss.toFixed(2))).join("")}
${[0, epochs - 1].map((epoch) => label(x(epoch), height - bottom + 12, "middle", epoch + 1)).join("")}
${label(x((epochs - 1) / 2), height - bottom + 20, "middle", "epoch")}</svg></figure>`;
}

function list(title: string, items: readonly string[], isOpen: boolean): string {
  if (items.length === 0) return "";
  const more = items.length > MAX_ITEMS ? `<p>These are the first ${MAX_ITEMS}.</p>` : "";
  const shown = items.slice(0, MAX_ITEMS).map((item) => `<li>${item}`);
  return `<details${isOpen ? " open" : ""}><summary>${title}: ${items.length}</summary><ol>${shown.join("\n")}</ol>${more}</details>`;
}

function markHtml({ places }: Mark): string {
  const shown = places
    .slice(0, MAX_PLACES)
    .map(({ file, line, text }) => `<div>${escapeUTF8(text)} <small>${escapeUTF8(file)}:${line}</small></div>`);
  return shown.join("") + (places.length > MAX_PLACES ? `<small>and ${places.length - MAX_PLACES} more</small>` : "");
}

function marksHtml({ report: { marks } }: TuningResult): string {
  if (!marks) return "";
  const { go, come } = marks;
  // A long list would push the next one out of sight.
  return `<h2>Your docs</h2><p>${describeMarks(marks)}</p>
${list("Marks that go", go.map(markHtml), go.length <= 5)}
${list("Marks that come", come.map(markHtml), true)}`;
}

function curvesHtml({ report: { curves } }: TuningResult): string {
  if (curves.length === 0) return "";
  const losses = (pick: (epoch: EpochResult) => number | undefined): number[][] =>
    curves.map((curve) => curve.flatMap((epoch) => pick(epoch) ?? []));
  const charts = [
    chart(
      "Training loss",
      losses((epoch) => epoch.trainingLoss),
    ),
    chart(
      "Validation loss",
      losses((epoch) => epoch.validation?.loss),
    ),
  ];
  return `<details><summary>How training went</summary>
<p>Each line is one of the models that were trained, each on its own part of the labels. Lower is better.</p>
${charts.join("\n")}</details>`;
}

/** One self-contained page with no script. `outcome` says what became of the model. */
export function reportPage(result: TuningResult, outcome: string, action?: Action): string {
  const rows = qualityRows(result).map(
    ([measure, before, after]) => `<tr><th scope="row">${measure}<td>${before}<td>${after}`,
  );
  const changes = result.report.changed.map(
    (pair) =>
      `<strong>${escapeUTF8(describeChange(pair))}</strong><div>${escapeUTF8(pair.a)}</div><div>${escapeUTF8(pair.b)}</div>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fine-tuning report</title>
<style>${STYLE}</style>
</head>
<body>
<h1>Fine-tuning report</h1>
<p><strong>${escapeUTF8(describeVerdict(result))}</strong> ${escapeUTF8(outcome)}</p>
${action ? `<p><a class="button" href="${escapeUTF8(action.href)}">${action.title}</a></p>` : ""}
<h2>Your labels</h2>
<table><thead><tr><td><th>Before<th>After<tbody>${rows.join("")}</table>
<p>${HOW_TESTED}</p>
${list("Labelled pairs that it judges otherwise", changes, !result.report.marks)}
${marksHtml(result)}
<p><small>${escapeUTF8(describeRun(result))}</small></p>
${curvesHtml(result)}
</body>
</html>
`;
}
