// Small operations on row-major matrices of f32, whose width is a multiple of 8.

/** out[i][j] = a[i] · b[j] */
export function pairwiseDots(a: usize, aRows: i32, b: usize, bRows: i32, width: i32, out: usize): void {
  const bytes = <usize>width * 4;
  for (let left = a; left < a + <usize>aRows * bytes; left += bytes) {
    for (let right = b; right < b + <usize>bRows * bytes; right += bytes, out += 4) {
      let even = f32x4.splat(0);
      let odd = even;
      for (let i: usize = 0; i < bytes; i += 32) {
        even = f32x4.add(even, f32x4.mul(v128.load(left + i), v128.load(right + i)));
        odd = f32x4.add(odd, f32x4.mul(v128.load(left + i, 16), v128.load(right + i, 16)));
      }
      const sum = f32x4.add(even, odd);
      const firstHalf = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
      store<f32>(out, firstHalf + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3));
    }
  }
}

/** out += factor × values */
export function addScaled(values: usize, factor: f32, width: i32, out: usize): void {
  const factors = f32x4.splat(factor);
  for (let i: usize = 0; i < <usize>width * 4; i += 16) {
    v128.store(out + i, f32x4.add(v128.load(out + i), f32x4.mul(v128.load(values + i), factors)));
  }
}

/** out[i] = Σ shares[i][j] × values[j] */
export function mixRows(shares: usize, outRows: i32, values: usize, valueRows: i32, width: i32, out: usize): void {
  const bytes = <usize>width * 4;
  memory.fill(out, 0, <usize>outRows * bytes);
  for (let i = 0; i < outRows; i++, out += bytes) {
    for (let j = 0; j < valueRows; j++, shares += 4)
      addScaled(values + <usize>j * bytes, load<f32>(shares), width, out);
  }
}

/** Starts each row of `out` with a ‖ b ‖ abs(a - b) ‖ a * b. */
export function compareRows(a: usize, b: usize, rows: i32, width: i32, out: usize, outWidth: i32): void {
  const bytes = <usize>width * 4;
  for (let row = 0; row < rows; row++, a += bytes, b += bytes, out += <usize>outWidth * 4) {
    for (let i: usize = 0; i < bytes; i += 16) {
      const left = v128.load(a + i);
      const right = v128.load(b + i);
      v128.store(out + i, left);
      v128.store(out + i + bytes, right);
      v128.store(out + i + bytes * 2, f32x4.abs(f32x4.sub(left, right)));
      v128.store(out + i + bytes * 3, f32x4.mul(left, right));
    }
  }
}

export function maxOfRows(values: usize, rows: i32, width: i32, out: usize): void {
  const bytes = <usize>width * 4;
  for (let i: usize = 0; i < bytes; i += 16) {
    let largest = v128.load(values + i);
    for (let row = 1; row < rows; row++) largest = f32x4.pmax(largest, v128.load(values + <usize>row * bytes + i));
    v128.store(out + i, largest);
  }
}
