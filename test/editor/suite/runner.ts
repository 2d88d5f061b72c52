import Mocha from "mocha";
import { cleanUp } from "./workspace";

/** Runs the `*.suite.ts` files, in the order of their names, inside the extension host. */
export async function runSuite(parts: (() => Promise<unknown>)[]) {
  const rootHooks = { afterEach: cleanUp };
  const mocha = new Mocha({ ui: "bdd", timeout: 180_000, slow: Infinity, color: false, rootHooks });
  if (process.env.SAYONCE_TEST_GREP) mocha.grep(process.env.SAYONCE_TEST_GREP);
  mocha.suite.emit("pre-require", globalThis, "suite", mocha);
  for (const load of parts) await load();
  const { failures, passes } = await new Promise<Mocha.Stats>((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats!));
  });
  if (failures > 0 || passes === 0) throw new Error(`${failures} failed and ${passes} passed.`);
}
