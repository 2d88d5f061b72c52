import { setImmediate } from "node:timers/promises";
import type { Steps } from "../collections";

/** A request takes four turns of the event loop to be read, answered and written, and waits a slice for each. */
const SLICE_MILLISECONDS = 2;

let sliceEnd = 0;

/** Lets timers and I/O in, if this thread has been at work for a whole slice. */
export async function breathe(): Promise<void> {
  if (performance.now() < sliceEnd) return;
  await setImmediate();
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
}

/** Runs the steps to their end, a slice at a time. Pass a signal only if they can be dropped halfway. */
export async function paced<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEnd) continue;
    await breathe();
    signal?.throwIfAborted();
  }
}
