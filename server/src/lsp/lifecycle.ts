import { type Connection, createConnection, ErrorCodes, Message, ResponseError } from "vscode-languageserver/node";

type Phase = "new" | "running" | "shut down";

/** The library lets a message be changed or dropped, but not answered. So a refused request gets this method. */
const REFUSED = "sayonce/refused";

function refusalOf(method: string, phase: Phase): [code: number, message: string] | undefined {
  if (phase === "shut down") return [ErrorCodes.InvalidRequest, "The server has been shut down."];
  if (phase === "running" && method === "initialize") return [ErrorCodes.InvalidRequest, "The server is running."];
  if (phase === "new" && method !== "initialize") return [ErrorCodes.ServerNotInitialized, "Send initialize first."];
  return undefined;
}

/** A connection that, as LSP asks, refuses requests and drops notifications before `initialize` and after `shutdown`. */
export function openConnection(): Connection {
  let phase: Phase = "new";
  const connection = createConnection({
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message) && phase !== "running" && message.method !== "exit") return;
        if (!Message.isRequest(message)) return next(message);
        const refusal = refusalOf(message.method, phase);
        if (refusal) return next({ ...message, method: REFUSED, params: refusal } as Message);
        phase = message.method === "shutdown" ? "shut down" : "running";
        return next(message);
      },
    },
  });
  connection.onRequest(REFUSED, (code: number, message: string) => new ResponseError(code, message));
  return connection;
}
