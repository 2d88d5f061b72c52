// Fits a network of one hidden layer to weighted examples.
import { sumOf } from "../../../server/src/collections";
import { sigmoid } from "../../../server/src/model/matrix";
import type { Perceptron } from "../../../server/src/model/types";
import { Random } from "../../../server/src/train/random";

export interface Row {
  readonly inputs: readonly number[];
  readonly isReal: boolean;
  readonly weight: number;
}

/** Several small networks, side by side in one layer, vary less than one large one. */
const [MEMBERS, UNITS] = [4, 2];
const [EPOCHS, RATE, DECAY] = [20, 0.01, 3e-3];
const MIN_SPREAD = 0.3;

function rounded(value: number): number {
  return Number(value.toFixed(3));
}

/** By stochastic gradient descent, on inputs that have a mean of 0 and a spread of 1. */
function fitMember(rows: readonly Row[], random: Random): Perceptron {
  const hidden = Array.from({ length: UNITS }, () => rows[0]!.inputs.map(() => 0.05 * random.normal()));
  const [hiddenBias, output] = [hidden.map(() => 0.5), hidden.map((_, unit) => (unit % 2 ? 0.5 : -0.5))];
  let outputBias = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS) ** 2;
    for (const { inputs, isReal, weight } of random.shuffled(rows)) {
      const active = hidden.map((own, unit) =>
        Math.max(
          0,
          own.reduce((sum, one, i) => sum + one * inputs[i]!, hiddenBias[unit]!),
        ),
      );
      const error =
        weight * (sigmoid(active.reduce((sum, one, unit) => sum + one * output[unit]!, outputBias)) - Number(isReal));
      hidden.forEach((own, unit) => {
        const passed = active[unit]! > 0 ? error * output[unit]! : 0;
        for (let i = 0; i < own.length; i++) own[i]! -= rate * (passed * inputs[i]! + DECAY * own[i]!);
        hiddenBias[unit]! -= rate * passed;
        output[unit]! -= rate * (error * active[unit]! + DECAY * output[unit]!);
      });
      outputBias -= rate * error;
    }
  }
  return { hidden, hiddenBias, output, outputBias };
}

export function fit(rows: readonly Row[]): Perceptron {
  const meanOf = (value: (row: Row) => number): number => sumOf(rows, value) / rows.length;
  const means = rows[0]!.inputs.map((_, i) => meanOf(({ inputs }) => inputs[i]!));
  const spreads = means.map((mean, i) =>
    Math.max(MIN_SPREAD, Math.sqrt(meanOf(({ inputs }) => (inputs[i]! - mean) ** 2))),
  );
  const meanWeight = meanOf(({ weight }) => weight);
  const scaled = rows.map(({ inputs, isReal, weight }) => ({
    inputs: inputs.map((input, i) => (input - means[i]!) / spreads[i]!),
    isReal,
    weight: weight / meanWeight,
  }));
  const members = Array.from({ length: MEMBERS }, (_, member) => fitMember(scaled, new Random(1, member)));
  const hidden = members
    .flatMap((one) => one.hidden)
    .map((own) => own.map((weight, i) => rounded(weight / spreads[i]!)));
  const offsets = hidden.map((own) => own.reduce((sum, weight, i) => sum + weight * means[i]!, 0));
  return {
    hidden,
    hiddenBias: members.flatMap((one) => one.hiddenBias).map((bias, unit) => rounded(bias - offsets[unit]!)),
    output: members.flatMap((one) => one.output).map((weight) => rounded(weight / members.length)),
    outputBias: rounded(sumOf(members, (one) => one.outputBias) / members.length),
  };
}
