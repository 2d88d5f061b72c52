import { Option, type Command } from "commander";
import { withExamples } from "./options";

export function registerLsp(program: Command): void {
  const command = program
    .command("lsp")
    .description("run the language server")
    .requiredOption("--stdio", "talk to the editor over standard input and output")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    // The server reads both options from the command line itself, and starts watching the client as it loads.
    .action(async () => (await import("../lsp/server")).startServer());
  withExamples(command, { "The command to give your editor": "sayonce lsp --stdio" });
}
