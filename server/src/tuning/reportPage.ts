import { escapeUTF8 } from "entities";
import type { EpochResult } from "../train/checkpoint";
import { describeChange, describeRun, describeVerdict, qualityRows } from "./summary";
import type { TuningResult } from "./tune";

const MAX_CHANGES = 200;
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
li div { overflow-wrap: anywhere }`;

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

/** One self-contained page with no script. `outcome` says what became of the model. */
export function reportPage(result: TuningResult, outcome: string): string {
  const { curves, changed } = result.report;
  const losses = (pick: (epoch: EpochResult) => number | undefined): number[][] =>
    curves.map((curve) => curve.flatMap((epoch) => pick(epoch) ?? []));
  const rows = qualityRows(result).map(
    ([measure, before, after]) => `<tr><th scope="row">${measure}<td>${before}<td>${after}`,
  );
  const changes = changed
    .slice(0, MAX_CHANGES)
    .map(
      (pair) =>
        `<li><strong>${escapeUTF8(describeChange(pair))}</strong><div>${escapeUTF8(pair.a)}</div><div>${escapeUTF8(pair.b)}</div>`,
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
<p>${escapeUTF8(describeRun(result))}</p>
<table><thead><tr><th>Held-out pairs<th>Before<th>After<tbody>${rows.join("")}</table>
<h2>Loss</h2>
<p>Each line is one of the models that were trained, each on its own part of the labels.</p>
${chart(
  "Training loss",
  losses((epoch) => epoch.trainingLoss),
)}
${chart(
  "Validation loss",
  losses((epoch) => epoch.validation?.loss),
)}
<h2>Verdicts that changed: ${changed.length}</h2>
<ol>${changes.join("\n")}</ol>
${changed.length > MAX_CHANGES ? `<p>These are the ${MAX_CHANGES} that moved most.</p>` : ""}
</body>
</html>
`;
}
