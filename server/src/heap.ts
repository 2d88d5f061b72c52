import { setFlagsFromString } from "node:v8";

/** Left alone, V8 lets the heap grow to four times what is in use. It holds for the whole process, so the library never calls it. */
export function boundHeap(): void {
  setFlagsFromString("--heap-growing-percent=30");
}
