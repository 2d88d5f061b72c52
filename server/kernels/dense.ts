// A dense layer in 16-bit integers. Each input row has its own scale, so no result depends on the other rows.
import { maxOfLanes } from "./functions";

const ACTIVATION_RANGE: f32 = 4095;

function quantiseRow(input: usize, length: i32, out: usize): f32 {
  const bytes = <usize>length * 4;
  let peaks = f32x4.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) peaks = f32x4.pmax(peaks, f32x4.abs(v128.load(input + i)));
  const peak = maxOfLanes(peaks);
  const factor = f32x4.splat(peak > 0 ? ACTIVATION_RANGE / peak : 0);
  for (let i: usize = 0; i < bytes; i += 32) {
    const low = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(input + i), factor)));
    const high = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(input + i, 16), factor)));
    v128.store(out + i / 2, i16x8.narrow_i32x4_s(low, high));
  }
  return peak / ACTIVATION_RANGE;
}

function storeEight(out: usize, low: v128, high: v128, rowScale: f32, scales: usize, bias: usize, floor: v128): void {
  const scale = f32x4.splat(rowScale);
  const first = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(low), scale), v128.load(scales));
  const second = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(high), scale), v128.load(scales, 16));
  v128.store(out, f32x4.pmax(f32x4.add(first, v128.load(bias)), floor));
  v128.store(out, f32x4.pmax(f32x4.add(second, v128.load(bias, 16)), floor), 16);
}

/**
 * out = max(floor, input × weights + bias), in tiles of 4 rows by 8 columns. `inputs` and `outputs` are multiples of 8.
 * For each 8 columns and each 2 inputs, `weights` holds the 8 pairs. `scratch` has room for 4 rows of integers.
 */
export function dense(
  input: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
  weights: usize,
  scales: usize,
  bias: usize,
  floorValue: f32,
  scratch: usize,
  out: usize,
): void {
  const floor = f32x4.splat(floorValue);
  const rowBytes = <usize>inputs * 2;
  const outBytes = <usize>outputs * 4;
  for (let row = 0; row < rows; row += 4) {
    const left = rows - row;
    const from = input + <usize>row * rowBytes * 2;
    const scale0 = quantiseRow(from, inputs, scratch);
    const scale1: f32 = left > 1 ? quantiseRow(from + rowBytes * 2, inputs, scratch + rowBytes) : 0;
    const scale2: f32 = left > 2 ? quantiseRow(from + rowBytes * 4, inputs, scratch + rowBytes * 2) : 0;
    const scale3: f32 = left > 3 ? quantiseRow(from + rowBytes * 6, inputs, scratch + rowBytes * 3) : 0;
    let panel = weights;
    for (let column: usize = 0; column < outBytes; column += 32) {
      let low0 = i32x4.splat(0);
      let high0 = low0;
      let low1 = low0;
      let high1 = low0;
      let low2 = low0;
      let high2 = low0;
      let low3 = low0;
      let high3 = low0;
      for (let pair = scratch; pair < scratch + rowBytes; pair += 4, panel += 32) {
        const low = v128.load(panel);
        const high = v128.load(panel, 16);
        let x = v128.load32_splat(pair);
        low0 = i32x4.add(low0, i32x4.dot_i16x8_s(x, low));
        high0 = i32x4.add(high0, i32x4.dot_i16x8_s(x, high));
        x = v128.load32_splat(pair + rowBytes);
        low1 = i32x4.add(low1, i32x4.dot_i16x8_s(x, low));
        high1 = i32x4.add(high1, i32x4.dot_i16x8_s(x, high));
        x = v128.load32_splat(pair + rowBytes * 2);
        low2 = i32x4.add(low2, i32x4.dot_i16x8_s(x, low));
        high2 = i32x4.add(high2, i32x4.dot_i16x8_s(x, high));
        x = v128.load32_splat(pair + rowBytes * 3);
        low3 = i32x4.add(low3, i32x4.dot_i16x8_s(x, low));
        high3 = i32x4.add(high3, i32x4.dot_i16x8_s(x, high));
      }
      const to = out + <usize>row * outBytes + column;
      storeEight(to, low0, high0, scale0, scales + column, bias + column, floor);
      if (left > 1) storeEight(to + outBytes, low1, high1, scale1, scales + column, bias + column, floor);
      if (left > 2) storeEight(to + outBytes * 2, low2, high2, scale2, scales + column, bias + column, floor);
      if (left > 3) storeEight(to + outBytes * 3, low3, high3, scale3, scales + column, bias + column, floor);
    }
  }
}
