import {
  describeChange,
  describeMarks,
  describeRun,
  describeVerdict,
  HOW_TESTED,
  type Mark,
  qualityRows,
  type TuningResult,
} from "../tuning";
import { colours, printable } from "./output";
import { quote } from "./quote";
import { table } from "./table";

/** Of each list. */
const MAX_EXAMPLES = 3;

/** The mean loss at each epoch, over the models that got that far. */
function lossTable({ report: { curves } }: TuningResult): string[] {
  if (curves.length === 0) return [];
  const epochs = Array.from({ length: Math.max(...curves.map((curve) => curve.length)) }, (_, epoch) => epoch);
  const mean = (losses: number[]): string => (losses.reduce((a, b) => a + b, 0) / losses.length).toFixed(3);
  const rows = [
    ["Epoch", ...epochs.map((epoch) => String(epoch + 1))],
    ["Training loss", ...epochs.map((epoch) => mean(curves.flatMap((curve) => curve[epoch]?.trainingLoss ?? [])))],
    [
      "Validation loss",
      ...epochs.map((epoch) => mean(curves.flatMap((curve) => curve[epoch]?.validation?.loss ?? []))),
    ],
  ];
  return ["", ...table(rows)];
}

function exampleOf(title: string, { places }: Mark): string[] {
  const shown = places.slice(0, 2);
  const names = shown.map(({ file, line }) => `${printable(file)}:${line}`);
  return [`  ${title}: ${names.join(" and ")}`, ...shown.flatMap(({ text }) => quote(text))];
}

/** The marks that change in the docs, or with no docs the labelled pairs that do. */
function examples({ report: { marks, changed } }: TuningResult): string[] {
  const lists = marks
    ? [marks.go.map((mark) => exampleOf("Goes", mark)), marks.come.map((mark) => exampleOf("Comes", mark))]
    : [changed.map((pair) => [`  ${describeChange(pair)}`, ...quote(pair.a), ...quote(pair.b)])];
  const more = lists.flatMap((list) => list.slice(MAX_EXAMPLES)).length;
  return [
    ...(marks ? ["", describeMarks(marks)] : []),
    ...lists.flatMap((list) => list.slice(0, MAX_EXAMPLES).flatMap((lines) => ["", ...lines])),
    ...(more > 0 ? ["", `  --report and --format json list the other ${more}.`] : []),
  ];
}

export function trainingReport(result: TuningResult, outcome: string): string[] {
  return [
    describeRun(result),
    ...lossTable(result),
    ...examples(result),
    "",
    HOW_TESTED,
    ...table([["", "Before", "After"], ...qualityRows(result)]),
    "",
    `${colours.bold(describeVerdict(result))} ${printable(outcome)}`,
  ];
}
