// DeBERTa's attention, for one head: score[i][j] = q[i] · k[j] + q[i] · keyOf[i - j] + k[j] · queryOf[i - j].
import { exp2, maxOfLanes, sumOfLanes } from "./functions";

/** out = a × b for four rows of `a`, with `columns` rounded up to a multiple of 8. Strides are in bytes. */
function multiplyFourRows(
  a: usize,
  aStride: usize,
  b: usize,
  bStride: usize,
  depth: i32,
  columns: i32,
  out: usize,
  outStride: usize,
): void {
  for (let column: usize = 0; column < <usize>columns * 4; column += 32) {
    let low0 = f32x4.splat(0);
    let high0 = low0;
    let low1 = low0;
    let high1 = low0;
    let low2 = low0;
    let high2 = low0;
    let low3 = low0;
    let high3 = low0;
    for (let at = a, from = b + column; at < a + <usize>depth * 4; at += 4, from += bStride) {
      const low = v128.load(from);
      const high = v128.load(from, 16);
      let x = v128.load32_splat(at);
      low0 = f32x4.add(low0, f32x4.mul(x, low));
      high0 = f32x4.add(high0, f32x4.mul(x, high));
      x = v128.load32_splat(at + aStride);
      low1 = f32x4.add(low1, f32x4.mul(x, low));
      high1 = f32x4.add(high1, f32x4.mul(x, high));
      x = v128.load32_splat(at + 2 * aStride);
      low2 = f32x4.add(low2, f32x4.mul(x, low));
      high2 = f32x4.add(high2, f32x4.mul(x, high));
      x = v128.load32_splat(at + 3 * aStride);
      low3 = f32x4.add(low3, f32x4.mul(x, low));
      high3 = f32x4.add(high3, f32x4.mul(x, high));
    }
    storeEight(out + column, low0, high0);
    storeEight(out + column + outStride, low1, high1);
    storeEight(out + column + 2 * outStride, low2, high2);
    storeEight(out + column + 3 * outStride, low3, high3);
  }
}

function storeEight(out: usize, low: v128, high: v128): void {
  v128.store(out, low);
  v128.store(out, high, 16);
}

/** Turns `factor` × scores, taken as powers of 2, into shares. The row has room for four more. */
function softmax(scores: usize, count: i32, factor: f32): void {
  const end = scores + <usize>count * 4;
  v128.store(end, f32x4.splat(-1e9));
  let peaks = v128.load(scores);
  for (let at = scores; at < end; at += 16) peaks = f32x4.pmax(peaks, v128.load(at));
  const peak = f32x4.splat(maxOfLanes(peaks));
  let sums = f32x4.splat(0);
  for (let at = scores; at < end; at += 16) {
    const share = exp2(f32x4.mul(f32x4.sub(v128.load(at), peak), f32x4.splat(factor)));
    v128.store(at, share);
    sums = f32x4.add(sums, share);
  }
  const inverse = f32x4.splat(1 / sumOfLanes(sums));
  for (let at = scores; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), inverse));
}

/**
 * Attends from the first `queries` of `tokens` tokens. `query`, `key` and `value` are [tokens, width], with rows `stride`
 * bytes apart. `keyOf` and `queryOf` are [width, 2 × reach + 8], by distance from -reach on. `out` has rows `outStride`
 * bytes apart.
 */
export function attend(
  query: usize,
  key: usize,
  value: usize,
  stride: i32,
  tokens: i32,
  queries: i32,
  width: i32,
  keyOf: usize,
  queryOf: usize,
  reach: i32,
  scratch: usize,
  out: usize,
  outStride: i32,
): void {
  const distanceStride = (2 * reach + 8) * 4;
  const rowBytes = ((tokens + 15) & ~7) * 4;
  const byDistance = scratch;
  const keys = byDistance + 4 * distanceStride;
  const scores = keys + width * rowBytes;

  for (let j = 0; j < tokens; j++) {
    for (let d = 0; d < width; d++) {
      store<f32>(keys + d * rowBytes + j * 4, load<f32>(key + j * stride + d * 4));
    }
  }
  for (let i = 0; i < queries; i += 4) {
    multiplyFourRows(query + i * stride, stride, keys, rowBytes, width, tokens, scores + i * rowBytes, rowBytes);
    const first = max(i - tokens + 1, -reach);
    const count = min(i + 3, reach) - first + 1;
    const table = keyOf + (first + reach) * 4;
    multiplyFourRows(query + i * stride, stride, table, distanceStride, width, count, byDistance, distanceStride);
    for (let row = 0; row < 4; row++) {
      const from = byDistance + row * distanceStride - first * 4;
      for (let j = 0, at = scores + (i + row) * rowBytes; j < tokens; j++, at += 4) {
        store<f32>(at, load<f32>(at) + load<f32>(from + max(min(i + row - j, reach), -reach) * 4));
      }
    }
  }
  for (let j = 0; j < tokens; j += 4) {
    const first = max(-j - 3, -reach);
    const count = max(min(queries - 1 - j, reach), first) - first + 1;
    const table = queryOf + (first + reach) * 4;
    multiplyFourRows(key + j * stride, stride, table, distanceStride, width, count, byDistance, distanceStride);
    for (let row = 0; row < 4; row++) {
      const from = byDistance + row * distanceStride - first * 4;
      for (let i = 0, at = scores + (j + row) * 4; i < queries; i++, at += rowBytes) {
        store<f32>(at, load<f32>(at) + load<f32>(from + max(min(i - j - row, reach), -reach) * 4));
      }
    }
  }
  const factor = <f32>Math.LOG2E / sqrt<f32>(3 * <f32>width);
  for (let i = 0; i < queries; i++) softmax(scores + i * rowBytes, tokens, factor);
  for (let i = 0; i < queries; i += 4) {
    multiplyFourRows(scores + i * rowBytes, rowBytes, value, stride, tokens, width, out + i * outStride, outStride);
  }
}
