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

/** The first row from `from` on whose 256 sign bits are within the bound, or `rows`. The query stays in registers. */
function nextWithin256(query: usize, signs: usize, from: i32, rows: i32, bound: i64): i32 {
  const q0 = load<i64>(query, 0);
  const q1 = load<i64>(query, 8);
  const q2 = load<i64>(query, 16);
  const q3 = load<i64>(query, 24);
  for (let row = from, at = signs + (from << 5); row < rows; row++, at += 32) {
    const low = popcnt(q0 ^ load<i64>(at, 0)) + popcnt(q1 ^ load<i64>(at, 8));
    const high = popcnt(q2 ^ load<i64>(at, 16)) + popcnt(q3 ^ load<i64>(at, 24));
    if (low + high <= bound) return row;
  }
  return rows;
}

function nextWithin(query: usize, signs: usize, from: i32, rows: i32, bound: i64, bytes: i32): i32 {
  if (bytes === 32) return nextWithin256(query, signs, from, rows, bound);
  for (let row = from; row < rows; row++) {
    let distance: i64 = 0;
    for (let at = 0; at < bytes; at += 8)
      distance += popcnt(load<i64>(query + at) ^ load<i64>(signs + row * bytes + at));
    if (distance <= bound) return row;
  }
  return rows;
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
  let found = 0;
  for (let row = 0; (row = nextWithin(querySigns, signs, row, rows, bound, width >> 3)) < rows; row++) {
    const cosine = f64(dot(queryVector, vectors + row * width, width)) / (queryNorm * load<f64>(norms + (row << 3)));
    if (cosine >= floor) {
      store<i32>(foundRows + (found << 2), row);
      store<f64>(foundCosines + (found << 3), cosine);
      found++;
    }
  }
  return found;
}
