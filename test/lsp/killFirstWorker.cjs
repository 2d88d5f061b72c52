// Preloaded into the server. The first worker thread leaves the file that the command line names, and dies.
const { existsSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { isMainThread } = process.getBuiltinModule("node:worker_threads");

if (isMainThread) process.env.SAYONCE_TEST_TOMBSTONE = process.argv[2];
else if (!existsSync(process.env.SAYONCE_TEST_TOMBSTONE)) {
  writeFileSync(process.env.SAYONCE_TEST_TOMBSTONE, "");
  process.exit(1);
}
