// Functions of four numbers at once. None uses a fused multiply-add, whose rounding differs by processor.

function multiplyAdd(a: v128, b: v128, c: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(c));
}

/** Lambert's continued fraction, cut at the seventh power: within 1e-4 of tanh everywhere. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-4.97)), f32x4.splat(4.97));
  const square = f32x4.mul(x, x);
  const above = multiplyAdd(multiplyAdd(f32x4.add(square, f32x4.splat(378)), square, 17325), square, 135135);
  const below = multiplyAdd(multiplyAdd(multiplyAdd(square, f32x4.splat(28), 3150), square, 62370), square, 135135);
  return f32x4.div(f32x4.mul(x, above), below);
}

export function sigmoid(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return multiplyAdd(tanh(f32x4.mul(x, half)), half, 0.5);
}

/** The usual approximation by tanh. */
export function gelu(x: v128): v128 {
  const inner = f32x4.mul(x, multiplyAdd(f32x4.mul(x, x), f32x4.splat(0.0356774), 0.7978846));
  return f32x4.mul(x, multiplyAdd(tanh(inner), f32x4.splat(0.5), 0.5));
}

/** Adding this leaves the nearest integer in the low bits, which is faster than a conversion. */
const ROUNDER: f32 = 12582912;

export function round(x: v128): v128 {
  return i32x4.sub(f32x4.add(x, f32x4.splat(ROUNDER)), f32x4.splat(ROUNDER));
}

/** 2 to the power of x, for x up to 0: within 1e-4 of it. */
export function exp2(value: v128): v128 {
  const x = f32x4.pmax(value, f32x4.splat(-60));
  const whole = round(x);
  const part = f32x4.sub(x, f32x4.convert_i32x4_s(whole));
  const cubic = multiplyAdd(multiplyAdd(part, f32x4.splat(0.0096181), 0.0555041), part, 0.2402265);
  return i32x4.add(multiplyAdd(multiplyAdd(cubic, part, 0.6931472), part, 1), i32x4.shl(whole, 23));
}

export function sumOfLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}

export function maxOfLanes(x: v128): f32 {
  const half = f32x4.pmax(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return max(f32x4.extract_lane(half, 0), f32x4.extract_lane(half, 1));
}
