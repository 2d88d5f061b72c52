import { CommanderError } from "commander";
import { InputError, messageOf } from "../errors";
import { warn } from "./output";

export const EXIT_FINDINGS = 1;
export const EXIT_ERROR = 2;
export const EXIT_INTERRUPTED = 130;

/** Ends a command that has said all it has to say. */
export class Exit extends Error {
  constructor(readonly status: number) {
    super(`Exit with status ${status}`);
  }
}

/** Tells the user what went wrong, unless that is done, and returns the exit status. */
export function reportFailure(error: unknown): number {
  if (error instanceof Exit) return error.status;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_ERROR;
  if (error instanceof InputError) {
    warn(error.message);
  } else {
    warn(`Internal error: ${messageOf(error)}`);
    const frames = error instanceof Error ? error.stack?.split("\n").filter((line) => /^\s+at /.test(line)) : [];
    for (const frame of frames ?? []) process.stderr.write(`${frame}\n`);
  }
  return EXIT_ERROR;
}

/** Node's own status for a crash is 1, which here means findings. */
export function guardProcess(): void {
  process.on("uncaughtException", (error) => process.exit(reportFailure(error)));
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // The reader, such as `head`, has had enough.
    if (error.code === "EPIPE") process.exit();
    process.exit(reportFailure(new InputError(`Cannot write the output: ${error.message}`)));
  });
  process.stderr.on("error", () => undefined);
}
