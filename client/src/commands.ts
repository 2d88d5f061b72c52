import { commands, type Disposable, window } from "vscode";
import { inert } from "./text";

/** Shows the cause of a failure in a line, where VS Code would say only that a command has failed. */
export async function reportingErrors(work: () => unknown): Promise<boolean> {
  try {
    return (await work()) !== false;
  } catch (error) {
    void window.showErrorMessage(`Sayonce: ${inert(error instanceof Error ? error.message : String(error))}`);
    return false;
  }
}

export function command<A extends unknown[]>(id: string, run: (...args: A) => unknown): Disposable {
  return commands.registerCommand(id, (...args: A) => reportingErrors(() => run(...args)));
}
