import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** Repeats a check until it passes, and returns what it returns. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}

export function until<T>(read: () => T | undefined | false, what: string): Promise<T> {
  return eventually(() => read() || assert.fail(`Waited in vain for ${what}.`));
}
