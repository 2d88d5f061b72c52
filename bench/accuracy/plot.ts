import { precisionRecallCurve } from "../../server/src/model/metrics";
import type { ScoredRow } from "./sets";

export interface Panel {
  readonly title: string;
  readonly curves: readonly { readonly title: string; readonly rows: readonly ScoredRow[] }[];
}

const SIDE = 280;
const MARGIN = 50;
const LEGEND_WIDTH = 200;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLOURS = ["#000000", "#999999", "#d55e00", "#0072b2", "#56b4e9", "#009e73", "#e69f00", "#cc79a7"];

function label(x: number, y: number, text: string, anchor = "middle", more = ""): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${text}</text>`;
}

function stroke(index: number): string {
  return `fill="none" stroke="${COLOURS[index % COLOURS.length]!}" stroke-width="${index === 0 ? 2.5 : 1.5}"`;
}

function pointsOf(rows: readonly ScoredRow[]): string {
  const curve = precisionRecallCurve(rows.map(({ score, truth }) => ({ score, positive: truth === 1 })));
  return curve
    .filter(({ recall }, i) => recall > (curve[i - 1]?.recall ?? 0))
    .map(({ precision, recall }) => `${Math.round(SIDE * recall)},${Math.round(SIDE * (1 - precision))}`)
    .join(" ");
}

function panelOf({ title, curves }: Panel, index: number): string[] {
  return [
    `<g transform="translate(${MARGIN + index * (SIDE + MARGIN)} 30)">`,
    ...TICKS.flatMap((tick) => [
      `<path d="M0 ${SIDE * tick}H${SIDE}M${SIDE * tick} 0V${SIDE}" stroke="#ddd"/>`,
      label(SIDE * tick, SIDE + 16, String(tick)),
      label(-6, SIDE * (1 - tick) + 4, String(tick), "end"),
    ]),
    label(SIDE / 2, -12, title, "middle", ' font-weight="bold"'),
    label(SIDE / 2, SIDE + 34, "Recall"),
    ...curves.map(({ rows }, i) => `<polyline points="${pointsOf(rows)}" ${stroke(i)}/>`).reverse(),
    "</g>",
  ];
}

/** Precision against recall, as SVG. Every panel has the same curves in the same order. */
export function plotCurves(panels: readonly Panel[]): string {
  const legendX = panels.length * (SIDE + MARGIN) + 20;
  const size = `width="${legendX + LEGEND_WIDTH}" height="${SIDE + 74}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">`,
    `<rect ${size} fill="#fff"/>`,
    label(-30 - SIDE / 2, 14, "Precision", "middle", ' transform="rotate(-90)"'),
    ...panels.flatMap(panelOf),
    ...panels[0]!.curves.flatMap(({ title }, i) => [
      `<path d="M${legendX} ${40 + 20 * i}h20" ${stroke(i)}/>`,
      label(legendX + 26, 44 + 20 * i, title, "start"),
    ]),
    "</svg>\n",
  ].join("\n");
}
