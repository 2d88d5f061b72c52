import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** They mock a module of Node's, which works only on modules that are loaded afresh. */
const MOCKING = ["test/io/modelStore.test.ts", "test/io/stored.test.ts"];

export default defineConfig({
  test: {
    // The default leaves a core free, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Hundreds of tests start the command or the server. From Node 22 on, they compile it only once.
    env: { NODE_COMPILE_CACHE: join(tmpdir(), "sayonce-tests-compiled") },
    projects: [
      {
        extends: true,
        test: {
          name: "shared",
          include: ["test/**/*.test.ts"],
          exclude: ["test/editor/**", ...MOCKING],
          isolate: false,
        },
      },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
  },
});
