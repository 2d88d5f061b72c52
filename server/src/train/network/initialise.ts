import type { Shapes } from "../../model/architecture";
import type { Matrix } from "../../model/matrix";
import type { Random } from "../random";

function initialValues(name: string, rows: number, columns: number, random: Random): Float32Array {
  const values = new Float32Array(rows * columns);
  // An open forget gate lets gradients through from the start.
  if (name.endsWith(".input.bias")) return values.fill(1, columns / 4, columns / 2);
  if (name.endsWith(".bias") || name === "marks") return values;
  if (name === "judge.alignment") return values.fill(0.4);
  const glorotLimit = Math.sqrt(6 / (rows + columns));
  return values.map(() => (2 * random.next() - 1) * glorotLimit);
}

export function initialWeights(shapes: Shapes, random: Random): Record<string, Matrix> {
  return Object.fromEntries(
    Object.entries(shapes).map(([name, [rows, columns]]) => [
      name,
      { rows, columns, values: initialValues(name, rows, columns, random) },
    ]),
  );
}
