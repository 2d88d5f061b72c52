import { describeChange, describeRun, describeVerdict, qualityRows, type TuningResult } from "../tuning";
import { colours, printable } from "./output";
import { quote } from "./quote";
import { table } from "./table";

const MAX_CHANGES = 5;

/** The mean loss at each epoch, over the models that got that far. */
function lossRows({ report: { curves } }: TuningResult): string[][] {
  const epochs = Array.from({ length: Math.max(...curves.map((curve) => curve.length)) }, (_, epoch) => epoch);
  const mean = (losses: number[]): string => (losses.reduce((a, b) => a + b, 0) / losses.length).toFixed(3);
  return [
    ["Epoch", ...epochs.map((epoch) => String(epoch + 1))],
    ["Training loss", ...epochs.map((epoch) => mean(curves.flatMap((curve) => curve[epoch]?.trainingLoss ?? [])))],
    [
      "Validation loss",
      ...epochs.map((epoch) => mean(curves.flatMap((curve) => curve[epoch]?.validation?.loss ?? []))),
    ],
  ];
}

export function trainingReport(result: TuningResult, outcome: string): string[] {
  const { changed } = result.report;
  const more = changed.length - MAX_CHANGES;
  return [
    describeRun(result),
    "",
    ...table(lossRows(result)),
    "",
    ...table([["Held-out pairs", "Before", "After"], ...qualityRows(result)]),
    ...changed
      .slice(0, MAX_CHANGES)
      .flatMap((pair) => ["", `  ${describeChange(pair)}`, ...quote(pair.a), ...quote(pair.b)]),
    ...(more > 0 ? ["", `  ${more} more changed. --report and --format json list them.`] : []),
    "",
    `${colours.bold(describeVerdict(result))} ${printable(outcome)}`,
  ];
}
