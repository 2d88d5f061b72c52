// Finds the rows of a table whose sign bits are near those of one query.

/** Where the wrapper may start to lay out its data. */
export function firstFreeByte(): usize {
  return (__heap_base + 15) & ~15;
}

export function dot(a: usize, b: usize, width: i32): i32 {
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

/** The index of the first equal byte, or `bytes`. */
function firstSharedBand(a: usize, b: usize, bytes: i32): i32 {
  for (let at = 0; at < bytes; at += 8) {
    const equal = i8x16.bitmask(i8x16.eq(v128.load64_zero(a + at), v128.load64_zero(b + at))) & 0xff;
    if (equal !== 0) return at + ctz(equal);
  }
  return bytes;
}

/**
 * Writes the index (i32) of each row within the bound whose first shared band lies from `leastBand` to `mostBand`, and
 * returns how many there are. `signs` is [rows, bytes].
 */
export function scan(
  query: usize,
  signs: usize,
  rows: i32,
  bytes: i32,
  bound: i32,
  leastBand: i32,
  mostBand: i32,
  foundRows: usize,
): i32 {
  let found = 0;
  for (let row = 0; (row = nextWithin(query, signs, row, rows, bound, bytes)) < rows; row++) {
    const band = firstSharedBand(query, signs + row * bytes, bytes);
    if (band >= leastBand && band <= mostBand) store<i32>(foundRows + (found++ << 2), row);
  }
  return found;
}
