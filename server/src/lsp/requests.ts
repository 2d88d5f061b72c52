import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import { InputError } from "../errors";

/** Runs a request's work. It stops when the client cancels, and a fault in the input reaches the writer as it is. */
export async function answer<T>(token: CancellationToken, work: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  const listener = token.onCancellationRequested(() => controller.abort());
  try {
    controller.signal.throwIfAborted();
    return await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
    throw error instanceof InputError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  } finally {
    listener.dispose();
  }
}
