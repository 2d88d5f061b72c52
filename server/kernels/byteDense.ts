// A dense layer with activations in 8 bits and weights in 7. The weights lie in 0 to 127, where relaxed SIMD's dot
// product is defined to be exact, so the builds with and without it give the same integers.
import { maxOfLanes, round, sumOfLanes } from "./functions";

const WEIGHT_OFFSET = 64;
/** Plain SIMD has no dot product of bytes, so there activations and weights are widened to 16 bits. */
const BYTES: usize = ASC_FEATURE_RELAXED_SIMD ? 1 : 2;
/** Before a row's integers: its scale, and what the weights' offset adds to each of its sums. */
const ROW_HEADER: usize = 16;

function quantiseRow(input: usize, length: usize, factors: usize, out: usize): void {
  let peaks = f32x4.splat(0);
  for (let i: usize = 0; i < length * 4; i += 16) {
    peaks = f32x4.pmax(peaks, f32x4.abs(f32x4.mul(v128.load(input + i), v128.load(factors + i))));
  }
  const peak = maxOfLanes(peaks);
  const factor = f32x4.splat(peak > 0 ? 127 / peak : 0);
  let sums = i32x4.splat(0);
  for (let i: usize = 0, to = out + ROW_HEADER; i < length * 4; i += 32, to += 8 * BYTES) {
    const low = round(f32x4.mul(f32x4.mul(v128.load(input + i), v128.load(factors + i)), factor));
    const high = round(f32x4.mul(f32x4.mul(v128.load(input + i, 16), v128.load(factors + i, 16)), factor));
    sums = i32x4.add(sums, i32x4.add(low, high));
    const eight = i16x8.narrow_i32x4_s(low, high);
    if (ASC_FEATURE_RELAXED_SIMD) v128.store64_lane(to, i8x16.narrow_i16x8_s(eight, eight), 0);
    else v128.store(to, v128.shuffle<i16>(eight, eight, 0, 2, 1, 3, 4, 6, 5, 7));
  }
  store<f32>(out, peak / 127);
  store<i32>(out, WEIGHT_OFFSET * <i32>sumOfLanes(f32x4.convert_i32x4_s(sums)), 4);
}

/** Each four inputs become the first and third, then the second and fourth, as `quantiseRow` orders them. */
function widen(panel: usize, bytes: usize, out: usize): usize {
  for (let i: usize = 0; i < bytes; i += 32) {
    const low = v128.load(panel + i);
    const high = v128.load(panel + i, 16);
    v128.store(out + 2 * i, v128.and(low, i16x8.splat(255)));
    v128.store(out + 2 * i, v128.and(high, i16x8.splat(255)), 16);
    v128.store(out + 2 * i, i16x8.shr_u(low, 8), 32);
    v128.store(out + 2 * i, i16x8.shr_u(high, 8), 48);
  }
  return out;
}

function dotAdd(activations: v128, weights: v128, sums: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return i32x4.relaxed_dot_i8x16_i7x16_add_s(activations, weights, sums);
  else return i32x4.add(sums, i32x4.dot_i16x8_s(activations, weights));
}

function storeEight(out: usize, low: v128, high: v128, row: usize, scales: usize, bias: usize): void {
  const scale = v128.load32_splat(row);
  const offset = v128.load32_splat(row, 16);
  const first = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(low, offset)), scale);
  const second = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(high, offset)), scale);
  v128.store(out, f32x4.add(f32x4.mul(first, v128.load(scales)), v128.load(bias)));
  v128.store(out, f32x4.add(f32x4.mul(second, v128.load(scales, 16)), v128.load(bias, 16)), 16);
}

/** Four rows by eight columns. The rows' integers are interleaved, so that one pointer walks them all. */
function tile(
  rows: usize,
  rowBytes: usize,
  panel: usize,
  scales: usize,
  bias: usize,
  out: usize,
  outBytes: usize,
): void {
  let low0 = i32x4.splat(0);
  let high0 = low0;
  let low1 = low0;
  let high1 = low0;
  let low2 = low0;
  let high2 = low0;
  let low3 = low0;
  let high3 = low0;
  let at = rows + 4 * ROW_HEADER;
  const end = rows + 4 * rowBytes;
  do {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let x = v128.load32_splat(at);
    low0 = dotAdd(x, low, low0);
    high0 = dotAdd(x, high, high0);
    x = v128.load32_splat(at, 4);
    low1 = dotAdd(x, low, low1);
    high1 = dotAdd(x, high, high1);
    x = v128.load32_splat(at, 8);
    low2 = dotAdd(x, low, low2);
    high2 = dotAdd(x, high, high2);
    x = v128.load32_splat(at, 12);
    low3 = dotAdd(x, low, low3);
    high3 = dotAdd(x, high, high3);
    at += 16;
    panel += 32;
  } while (at < end);
  storeEight(out, low0, high0, rows, scales, bias);
  storeEight(out + outBytes, low1, high1, rows + 4, scales, bias);
  storeEight(out + 2 * outBytes, low2, high2, rows + 8, scales, bias);
  storeEight(out + 3 * outBytes, low3, high3, rows + 12, scales, bias);
}

/**
 * out = (input * factors) × weights + bias. `inputs` and `outputs` are multiples of 8, and `out` has room for a multiple
 * of 4 rows. For each 8 columns and each 4 inputs, `weights` holds the 8 fours.
 */
export function byteDense(
  input: usize,
  rows: i32,
  inputs: usize,
  outputs: usize,
  factors: usize,
  weights: usize,
  scales: usize,
  bias: usize,
  scratch: usize,
  out: usize,
): void {
  const rowBytes = ROW_HEADER + inputs * BYTES;
  const quantised = scratch + 16 * inputs;
  for (let row: usize = 0; row < <usize>rows; row++) {
    quantiseRow(input + row * inputs * 4, inputs, factors, scratch);
    const to = quantised + (row & ~3) * rowBytes + (row & 3) * 4;
    for (let i: usize = 0; i < rowBytes; i += 4) store<u32>(to + 4 * i, load<u32>(scratch + i));
  }
  for (let column: usize = 0; column < outputs; column += 8) {
    const stored = weights + column * inputs;
    const panel = ASC_FEATURE_RELAXED_SIMD ? stored : widen(stored, 8 * inputs, scratch);
    for (let row: usize = 0; row < <usize>rows; row += 4) {
      const to = out + (row * outputs + column) * 4;
      tile(quantised + row * rowBytes, rowBytes, panel, scales + column * 4, bias + column * 4, to, outputs * 4);
    }
  }
}
