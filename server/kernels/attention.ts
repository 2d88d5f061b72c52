// DeBERTa's attention, for one head: score[i][j] = q[i] · k[j] + q[i] · keyOf[i - j] + k[j] · queryOf[i - j].
// The products are of 16-bit fixed-point numbers, which is twice as fast as in floats.
import { exp2, maxOfLanes, round, sumOfLanes } from "./functions";

const WIDTH: usize = 64;
/** What 1 is in queries, keys and values, and in the shares of attention. */
const ONE: f32 = 256;
const WHOLE_SHARE: f32 = 32767;

/**
 * out = a × b for four rows of `a`, with `columns` rounded up to a multiple of 8. A row of `b` holds, for each column,
 * the numbers for two of `a`'s `pairs`. Strides are in bytes.
 */
function multiplyFourRows(
  a: usize,
  aStride: usize,
  b: usize,
  bStride: usize,
  pairs: usize,
  columns: usize,
  out: usize,
  outStride: usize,
): void {
  for (let column: usize = 0; column < columns * 4; column += 32) {
    let low0 = i32x4.splat(0);
    let high0 = low0;
    let low1 = low0;
    let high1 = low0;
    let low2 = low0;
    let high2 = low0;
    let low3 = low0;
    let high3 = low0;
    for (let at = a, from = b + column; at < a + pairs * 4; at += 4, from += bStride) {
      const low = v128.load(from);
      const high = v128.load(from, 16);
      let x = v128.load32_splat(at);
      low0 = i32x4.add(low0, i32x4.dot_i16x8_s(x, low));
      high0 = i32x4.add(high0, i32x4.dot_i16x8_s(x, high));
      x = v128.load32_splat(at + aStride);
      low1 = i32x4.add(low1, i32x4.dot_i16x8_s(x, low));
      high1 = i32x4.add(high1, i32x4.dot_i16x8_s(x, high));
      x = v128.load32_splat(at + 2 * aStride);
      low2 = i32x4.add(low2, i32x4.dot_i16x8_s(x, low));
      high2 = i32x4.add(high2, i32x4.dot_i16x8_s(x, high));
      x = v128.load32_splat(at + 3 * aStride);
      low3 = i32x4.add(low3, i32x4.dot_i16x8_s(x, low));
      high3 = i32x4.add(high3, i32x4.dot_i16x8_s(x, high));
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

function fixedEight(from: usize, factor: f32): v128 {
  const factors = f32x4.splat(factor);
  return i16x8.narrow_i32x4_s(
    round(f32x4.mul(v128.load(from), factors)),
    round(f32x4.mul(v128.load(from, 16), factors)),
  );
}

function addTo(at: usize, four: v128): void {
  v128.store(at, i32x4.add(v128.load(at), four));
}

/** Adds the transpose of the four by four numbers at `from` to those at `to`. */
function addTransposed(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  const first = v128.load(from);
  const second = v128.load(from + fromStride);
  const third = v128.load(from + 2 * fromStride);
  const fourth = v128.load(from + 3 * fromStride);
  const topLeft = v128.shuffle<i32>(first, second, 0, 4, 1, 5);
  const topRight = v128.shuffle<i32>(third, fourth, 0, 4, 1, 5);
  const bottomLeft = v128.shuffle<i32>(first, second, 2, 6, 3, 7);
  const bottomRight = v128.shuffle<i32>(third, fourth, 2, 6, 3, 7);
  addTo(to, v128.shuffle<i64>(topLeft, topRight, 0, 2));
  addTo(to + toStride, v128.shuffle<i64>(topLeft, topRight, 1, 3));
  addTo(to + 2 * toStride, v128.shuffle<i64>(bottomLeft, bottomRight, 0, 2));
  addTo(to + 3 * toStride, v128.shuffle<i64>(bottomLeft, bottomRight, 1, 3));
}

/** Turns 32-bit scores into 16-bit shares, in place. The row has room for eight more. */
function softmax(scores: usize, count: usize): void {
  const end = scores + count * 4;
  const factor = f32x4.splat(<f32>Math.LOG2E / (sqrt<f32>(3 * <f32>WIDTH) * ONE * ONE));
  v128.store(end, i32x4.splat(i32.MIN_VALUE));
  let peaks = v128.load(scores);
  for (let at = scores; at < end; at += 16) peaks = i32x4.max_s(peaks, v128.load(at));
  const peak = f32x4.splat(maxOfLanes(f32x4.convert_i32x4_s(peaks)));
  let sums = f32x4.splat(0);
  for (let at = scores; at < end; at += 16) {
    const share = exp2(f32x4.mul(f32x4.sub(f32x4.convert_i32x4_s(v128.load(at)), peak), factor));
    v128.store(at, share);
    sums = f32x4.add(sums, share);
  }
  const scale = WHOLE_SHARE / sumOfLanes(sums);
  for (let i: usize = 0; i < count; i += 8) v128.store(scores + i * 2, fixedEight(scores + i * 4, scale));
}

/**
 * Attends from the first `queries` of `tokens` tokens. `query`, `key` and `value` are [tokens, WIDTH], with rows `stride`
 * bytes apart. `keyOf` and `queryOf` are [WIDTH / 2, 2 × reach] pairs: column `reach` + n is for the token that comes n
 * after the one they are multiplied with. `out` has rows `outStride` bytes apart.
 */
export function attend(
  query: usize,
  key: usize,
  value: usize,
  stride: usize,
  tokens: usize,
  queries: usize,
  keyOf: usize,
  queryOf: usize,
  reach: usize,
  scratch: usize,
  out: usize,
  outStride: usize,
): void {
  const room = (tokens + 15) & ~7;
  const rowBytes = room * 4;
  const tableStride = reach * 8;
  const fixedQueries = scratch;
  const fixedKeys = fixedQueries + room * WIDTH * 2;
  const keyColumns = fixedKeys + room * WIDTH * 2;
  const valuePairs = keyColumns + room * WIDTH * 2;
  const byDistance = valuePairs + room * WIDTH * 2;
  const scores = byDistance + 4 * tableStride;

  for (let j: usize = 0; j < tokens; j++) {
    for (let d: usize = 0; d < WIDTH; d += 8) {
      const from = j * stride + d * 4;
      const keys = fixedEight(key + from, ONE);
      v128.store(fixedQueries + (j * WIDTH + d) * 2, fixedEight(query + from, ONE));
      v128.store(fixedKeys + (j * WIDTH + d) * 2, keys);
      const column = keyColumns + (d / 2) * rowBytes + j * 4;
      v128.store32_lane(column, keys, 0);
      v128.store32_lane(column + rowBytes, keys, 1);
      v128.store32_lane(column + 2 * rowBytes, keys, 2);
      v128.store32_lane(column + 3 * rowBytes, keys, 3);
      if (j & 1) continue;
      const even = fixedEight(value + from, ONE);
      const odd = fixedEight(value + from + stride, ONE);
      const low = v128.shuffle<i16>(even, odd, 0, 8, 1, 9, 2, 10, 3, 11);
      storeEight(valuePairs + j * WIDTH * 2 + d * 4, low, v128.shuffle<i16>(even, odd, 4, 12, 5, 13, 6, 14, 7, 15));
    }
  }

  // Each of four rows starts one column earlier in `byDistance` than the one before.
  const diagonal = byDistance + 3 * 4;
  for (let i: usize = 0; i < queries; i += 4) {
    const four = fixedQueries + i * WIDTH * 2;
    const table = keyOf + (reach - i - 3) * 4;
    multiplyFourRows(four, WIDTH * 2, keyColumns, rowBytes, WIDTH / 2, tokens, scores + i * rowBytes, rowBytes);
    multiplyFourRows(four, WIDTH * 2, table, tableStride, WIDTH / 2, tokens + 3, byDistance, tableStride);
    for (let row: usize = 0; row < 4; row++) {
      for (let j: usize = 0; j < tokens; j += 4) {
        addTo(scores + (i + row) * rowBytes + j * 4, v128.load(diagonal + row * (tableStride - 4) + j * 4));
      }
    }
  }
  for (let j: usize = 0; j < tokens; j += 4) {
    const four = fixedKeys + j * WIDTH * 2;
    const table = queryOf + (reach - j - 3) * 4;
    multiplyFourRows(four, WIDTH * 2, table, tableStride, WIDTH / 2, queries + 3, byDistance, tableStride);
    for (let i: usize = 0; i < queries; i += 4) {
      addTransposed(diagonal + i * 4, tableStride - 4, scores + i * rowBytes + j * 4, rowBytes);
    }
  }

  for (let i: usize = 0; i < queries; i++) softmax(scores + i * rowBytes, tokens);
  for (let i: usize = 0; i < queries; i += 4) {
    const to = out + i * outStride;
    multiplyFourRows(scores + i * rowBytes, rowBytes, valuePairs, WIDTH * 4, (tokens + 1) / 2, WIDTH, to, outStride);
  }
  for (let row = out; row < out + queries * outStride; row += outStride) {
    for (let at = row; at < row + WIDTH * 4; at += 16) {
      v128.store(at, f32x4.mul(f32x4.convert_i32x4_s(v128.load(at)), f32x4.splat(1 / (ONE * WHOLE_SHARE))));
    }
  }
}
