import { gelu, sumOfLanes } from "./functions";

const NORM_EPSILON: f32 = 1e-7;

export function geluInPlace(values: usize, length: i32): void {
  for (let at = values; at < values + <usize>length * 4; at += 16) v128.store(at, gelu(v128.load(at)));
}

/** states = LayerNorm(states + changes), row by row. */
export function addAndNormalise(states: usize, changes: usize, rows: i32, width: i32, gain: usize, bias: usize): void {
  const bytes = <usize>width * 4;
  for (let row = 0; row < rows; row++, states += bytes, changes += bytes) {
    let sums = f32x4.splat(0);
    let squares = sums;
    for (let i: usize = 0; i < bytes; i += 16) {
      const x = f32x4.add(v128.load(states + i), v128.load(changes + i));
      v128.store(states + i, x);
      sums = f32x4.add(sums, x);
      squares = f32x4.add(squares, f32x4.mul(x, x));
    }
    const mean = sumOfLanes(sums) / <f32>width;
    const factor = f32x4.splat(1 / sqrt<f32>(sumOfLanes(squares) / <f32>width - mean * mean + NORM_EPSILON));
    for (let i: usize = 0; i < bytes; i += 16) {
      const x = f32x4.mul(f32x4.sub(v128.load(states + i), f32x4.splat(mean)), factor);
      v128.store(states + i, f32x4.add(f32x4.mul(x, v128.load(gain + i)), v128.load(bias + i)));
    }
  }
}
