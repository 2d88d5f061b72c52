// The dense kernel, which is most of the model's work, against what the core can do in WebAssembly SIMD.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Kernels } from "../../server/src/model/kernels";
import { markdownTable } from "../statistics";
import type { Stage } from "./stage";

const TRIES = 30;
const PEAK_ROUNDS = 10_000_000;
const PEAK_PER_ROUND = 96;
/** The LSTM's recurrent product, for a usual batch. */
const [ROWS, INPUTS, OUTPUTS, CALLS] = [32, 128, 512, 300];

/** Billions of multiply-adds a second, at best. */
function rateOf(multiplyAdds: number, work: () => void): number {
  const times = Array.from({ length: TRIES }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return multiplyAdds / Math.min(...times) / 1e6;
}

export function reportOnKernels({ scratch }: Stage): string {
  const file = join(scratch, "peak.wasm");
  execFileSync("npx", ["asc", "server/kernels/peak.ts", "-O3", "--enable", "simd", "--runtime", "stub", "-o", file]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
  const peak = rateOf(PEAK_ROUNDS * PEAK_PER_ROUND, () =>
    (exports.multiplyAdd as (...n: number[]) => void)(PEAK_ROUNDS, 3),
  );

  const kernels = new Kernels(1 << 22);
  const values = Float32Array.from({ length: INPUTS * OUTPUTS }, (_, at) => Math.sin(at));
  const layer = kernels.denseLayer({ rows: INPUTS, columns: OUTPUTS, values });
  const [input, out] = [kernels.allocate(ROWS * INPUTS).fill(0.5), kernels.allocate(ROWS * OUTPUTS)];
  const dense = rateOf(CALLS * ROWS * INPUTS * OUTPUTS, () => {
    for (let call = 0; call < CALLS; call++) kernels.dense(layer, input, ROWS, out);
  });
  return markdownTable(
    ["Peak, GMAC/s", "Dense kernel", "Share"],
    [[peak.toFixed(1), dense.toFixed(1), `${Math.round((100 * dense) / peak)}%`]],
  );
}
