import { setImmediate } from "node:timers/promises";

/** A request takes four turns of the event loop to be read, answered and written, and waits a slice for each. */
const SLICE_MILLISECONDS = 2;

let sliceEnd = 0;

/** Lets timers and I/O in, if this thread has been at work for a whole slice. Then it heeds the signal. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() < sliceEnd) return;
  await setImmediate();
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
  signal?.throwIfAborted();
}
