// For the speed benchmark: the dense layer's multiply-add alone, in registers, on sums that do not wait for each other.

/** Makes 64 multiply-adds a round. */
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
  for (let round = 0; round < rounds; round++) {
    a = i32x4.add(a, i32x4.dot_i16x8_s(a, weights));
    b = i32x4.add(b, i32x4.dot_i16x8_s(b, weights));
    c = i32x4.add(c, i32x4.dot_i16x8_s(c, weights));
    d = i32x4.add(d, i32x4.dot_i16x8_s(d, weights));
    e = i32x4.add(e, i32x4.dot_i16x8_s(e, weights));
    f = i32x4.add(f, i32x4.dot_i16x8_s(f, weights));
    g = i32x4.add(g, i32x4.dot_i16x8_s(g, weights));
    h = i32x4.add(h, i32x4.dot_i16x8_s(h, weights));
  }
  const sum = i32x4.add(i32x4.add(i32x4.add(a, b), i32x4.add(c, d)), i32x4.add(i32x4.add(e, f), i32x4.add(g, h)));
  return i32x4.extract_lane(sum, 0);
}
