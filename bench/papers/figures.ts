// Chi and Zhang's figures 4 and 5, from our runs.
import { writeFileSync } from "node:fs";
import { batchOf } from "../../server/src/train/network/input";
import { trainChi } from "./chi";
import { inspect } from "./experiment";
import { wordsOf } from "./glove";
import { separation } from "./measures";
import { ATTENDED_PAIR, type Contrast, CONTRASTS } from "./probes";

const WIDTH = 840;
const PANEL = WIDTH / 2;
const LINE = 18;
const COLOURS = ["#0072b2", "#d55e00"];

function svgOf(height: number, parts: readonly string[]): string {
  const size = `width="${WIDTH}" height="${height}"`;
  const start = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">`;
  return [start, `<rect ${size} fill="#fff"/>`, ...parts, "</svg>\n"].join("\n");
}

function text(x: number, y: number, content: string, attributes: string): string {
  return `<text x="${Math.round(x)}" y="${Math.round(y)}" ${attributes}>${content}</text>`;
}

function unitPanel({ title, sides }: Contrast, vectorsOf: (texts: readonly string[]) => number[][]): string[] {
  const half = sides[0].length / 2;
  const vectors = sides.map(vectorsOf);
  const separationAt = (unit: number, from: number): number => {
    const [one, other] = vectors.map((side) => side.slice(from, from + half).map((vector) => vector[unit]!));
    return separation(one!, other!);
  };
  const strengths = vectors[0]![0]!.map((_, unit) => Math.abs(separationAt(unit, 0) - 0.5));
  const unit = strengths.indexOf(Math.max(...strengths));
  const area = separationAt(unit, 0) > 0.5 ? separationAt(unit, half) : 1 - separationAt(unit, half);
  const dots = sides
    .flatMap((texts, side) => texts.map((label, i) => ({ label, side, value: vectors[side]![i]![unit]! })).slice(half))
    .sort((a, b) => a.value - b.value);
  const [low, high] = [dots[0]!.value, dots.at(-1)!.value];
  const xOf = (value: number): number => Math.round(250 + (140 * (value - low)) / (high - low));
  return [
    text(PANEL / 2, 20, `${title}: unit ${unit}, AUC ${area.toFixed(2)}`, 'text-anchor="middle" font-weight="bold"'),
    ...dots.flatMap(({ label, side, value }, row) => [
      text(235, 44 + LINE * row, label, `text-anchor="end" fill="${COLOURS[side]!}"`),
      `<circle cx="${xOf(value)}" cy="${40 + LINE * row}" r="4" fill="${COLOURS[side]!}"/>`,
    ]),
    ...[low, high].map((value) => text(xOf(value), 48 + LINE * dots.length, value.toFixed(2), 'text-anchor="middle"')),
  ];
}

async function drawUnits(): Promise<string> {
  const { system, weights } = await trainChi("chi-baseline");
  const vectorsOf = (texts: readonly string[]): number[][] =>
    inspect(system, weights, batchOf(texts.map(system.tokenize)), ({ vectors }) => vectors.arraySync() as number[][]);
  return svgOf(
    60 + LINE * CONTRASTS[0]!.sides[0].length,
    CONTRASTS.flatMap((one, i) => [`<g transform="translate(${i * PANEL})">`, ...unitPanel(one, vectorsOf), "</g>"]),
  );
}

async function drawAttention(): Promise<string> {
  const { system, weights } = await trainChi("chi-final");
  const batch = batchOf(ATTENDED_PAIR.map(system.tokenize));
  const shares = inspect(system, weights, batch, ({ attention }) => attention.arraySync() as number[][]);
  const step = WIDTH / batch.time;
  const bars = ATTENDED_PAIR.flatMap((sentence, row) =>
    wordsOf(sentence).flatMap((word, t) => {
      const [share, x, floor] = [shares[row]![t]!, step * (t + 0.5), 120 + 140 * row];
      return [
        `<path d="M${Math.round(x)} ${floor}v${-Math.round(100 * share)}" stroke="${COLOURS[row]!}" stroke-width="30"/>`,
        text(x, floor - 100 * share - 4, share.toFixed(2), 'text-anchor="middle" fill="#666"'),
        text(x, floor + 14, word, 'text-anchor="middle"'),
      ];
    }),
  );
  return svgOf(290, bars);
}

export async function drawFigures(): Promise<void> {
  writeFileSync("docs/images/paper-units.svg", await drawUnits());
  writeFileSync("docs/images/paper-attention.svg", await drawAttention());
}
