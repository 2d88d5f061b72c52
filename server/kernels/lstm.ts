import { sigmoid, tanh } from "./functions";

function gate(fromInput: usize, fromState: usize, offset: usize): v128 {
  return f32x4.add(v128.load(fromInput + offset), v128.load(fromState + offset));
}

/** One step for one sentence. Updates `cell` and `state`, and adds the new state to `out`. */
export function lstmCell(fromInput: usize, fromState: usize, units: i32, cell: usize, state: usize, out: usize): void {
  const bytes = <usize>units * 4;
  for (let i: usize = 0; i < bytes; i += 16) {
    const input = sigmoid(gate(fromInput, fromState, i));
    const forget = sigmoid(gate(fromInput, fromState, i + bytes));
    const output = sigmoid(gate(fromInput, fromState, i + bytes * 2));
    const candidate = tanh(gate(fromInput, fromState, i + bytes * 3));
    const newCell = f32x4.add(f32x4.mul(forget, v128.load(cell + i)), f32x4.mul(input, candidate));
    const newState = f32x4.mul(output, tanh(newCell));
    v128.store(cell + i, newCell);
    v128.store(state + i, newState);
    v128.store(out + i, f32x4.add(v128.load(out + i), newState));
  }
}

export function tanhInPlace(values: usize, length: i32): void {
  for (let at = values; at < values + <usize>length * 4; at += 16) v128.store(at, tanh(v128.load(at)));
}
