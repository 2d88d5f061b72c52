// Finds the rows of a table that lie near one query: first by their sign bits, then by cosine.

/** Where the wrapper may start to lay out its data. */
export function firstFreeByte(): usize {
  return (__heap_base + 15) & ~15;
}

function dot(a: usize, b: usize, width: i32): i32 {
  let sum = i32x4.splat(0);
  for (let at = 0; at < width; at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_s(x), i16x8.extend_low_i8x16_s(y)));
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_s(x), i16x8.extend_high_i8x16_s(y)));
  }
  return (
    i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1) + i32x4.extract_lane(sum, 2) + i32x4.extract_lane(sum, 3)
  );
}

function differingBits(a: usize, b: usize): i64 {
  return popcnt(load<i64>(a) ^ load<i64>(b));
}

/**
 * Writes the index (i32) and cosine (f64) of each row that passes both tests, and returns how many did.
 * Signs are [rows, width / 8] bytes, vectors [rows, width] i8, norms [rows] f64. A norm of NaN never passes.
 */
export function scan(
  querySigns: usize,
  queryVector: usize,
  queryNorm: f64,
  signs: usize,
  vectors: usize,
  norms: usize,
  rows: i32,
  width: i32,
  bound: i32,
  floor: f64,
  foundRows: usize,
  foundCosines: usize,
): i32 {
  const bytes = width >> 3;
  let found = 0;
  for (let row = 0; row < rows; row++, signs += bytes) {
    let distance: i64 = 0;
    let at = 0;
    for (; at + 32 <= bytes; at += 32) {
      const a = querySigns + at;
      const b = signs + at;
      distance +=
        differingBits(a, b) +
        differingBits(a + 8, b + 8) +
        differingBits(a + 16, b + 16) +
        differingBits(a + 24, b + 24);
    }
    for (; at < bytes; at += 8) distance += differingBits(querySigns + at, signs + at);
    if (distance > i64(bound)) continue;

    const cosine = f64(dot(queryVector, vectors + row * width, width)) / (queryNorm * load<f64>(norms + (row << 3)));
    if (cosine >= floor) {
      store<i32>(foundRows + (found << 2), row);
      store<f64>(foundCosines + (found << 3), cosine);
      found++;
    }
  }
  return found;
}
