// For the speed benchmark: the dense layer's multiply-add alone, in registers. Twelve sums hide its latency.

/** Makes 96 multiply-adds a round. */
export function multiplyAdd(rounds: i32, seed: i32): i32 {
  const weights = i32x4.splat(seed);
  let a = i32x4.splat(seed + 1);
  let b = i32x4.splat(seed + 2);
  let c = i32x4.splat(seed + 3);
  let d = i32x4.splat(seed + 4);
  let e = i32x4.splat(seed + 5);
  let f = i32x4.splat(seed + 6);
  let g = i32x4.splat(seed + 7);
  let h = i32x4.splat(seed + 8);
  let i = i32x4.splat(seed + 9);
  let j = i32x4.splat(seed + 10);
  let k = i32x4.splat(seed + 11);
  let l = i32x4.splat(seed + 12);
  for (let round = 0; round < rounds; round++) {
    a = i32x4.add(a, i32x4.dot_i16x8_s(a, weights));
    b = i32x4.add(b, i32x4.dot_i16x8_s(b, weights));
    c = i32x4.add(c, i32x4.dot_i16x8_s(c, weights));
    d = i32x4.add(d, i32x4.dot_i16x8_s(d, weights));
    e = i32x4.add(e, i32x4.dot_i16x8_s(e, weights));
    f = i32x4.add(f, i32x4.dot_i16x8_s(f, weights));
    g = i32x4.add(g, i32x4.dot_i16x8_s(g, weights));
    h = i32x4.add(h, i32x4.dot_i16x8_s(h, weights));
    i = i32x4.add(i, i32x4.dot_i16x8_s(i, weights));
    j = i32x4.add(j, i32x4.dot_i16x8_s(j, weights));
    k = i32x4.add(k, i32x4.dot_i16x8_s(k, weights));
    l = i32x4.add(l, i32x4.dot_i16x8_s(l, weights));
  }
  a = i32x4.add(i32x4.add(a, b), i32x4.add(c, d));
  e = i32x4.add(i32x4.add(e, f), i32x4.add(g, h));
  i = i32x4.add(i32x4.add(i, j), i32x4.add(k, l));
  return i32x4.extract_lane(i32x4.add(i32x4.add(a, e), i), 0);
}
