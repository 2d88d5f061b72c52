// Preloaded into the server. It ends the first worker thread as that gets a job, and leaves a file to show that it did.
const { writeFileSync } = process.getBuiltinModule("node:fs");
const { prototype } = process.getBuiltinModule("node:worker_threads").Worker;
const { postMessage } = prototype;

prototype.postMessage = function () {
  prototype.postMessage = postMessage;
  writeFileSync(process.argv[2], "");
  this.terminate();
};
