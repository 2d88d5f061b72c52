import { CancellationTokenSource, ConfigurationTarget, type Disposable, ThemeColor, window, workspace } from "vscode";
import { AttentionRequest, SHADE_COLORS } from "../../server/src/lsp/protocol";
import { command } from "./commands";
import { isDocs } from "./documents";
import { plainRange, rangeOf } from "./navigation";
import type { Server } from "./server";

const SETTING = "sayonce.attention.showInEditor";
const SCROLL_PAUSE_MS = 100;

function isOn(): boolean {
  return workspace.getConfiguration().get<boolean>(SETTING) === true;
}

async function toggle(): Promise<void> {
  const settings = workspace.getConfiguration();
  const isSetInWorkspace = settings.inspect(SETTING)?.workspaceValue !== undefined;
  await settings.update(
    SETTING,
    !isOn(),
    isSetInWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global,
  );
}

/** Shades the words of reported sentences in the visible editors. */
export function registerAttention(server: Server): Disposable[] {
  const styles = SHADE_COLORS.map((color) => {
    return window.createTextEditorDecorationType({ backgroundColor: new ThemeColor(color), borderRadius: "3px" });
  });
  let timer: NodeJS.Timeout | undefined;
  let request: CancellationTokenSource | undefined;

  const paint = async (): Promise<void> => {
    const { token } = (request = new CancellationTokenSource());
    for (const editor of window.visibleTextEditors.filter(({ document }) => isDocs(document))) {
      const { document, visibleRanges } = editor;
      const { version } = document;
      const visible = visibleRanges[0]?.union(visibleRanges.at(-1)!);
      const params = visible && { uri: document.uri.toString(), range: plainRange(visible) };
      const words =
        params && isOn() && server.revision >= 0 ? await server.request(AttentionRequest, params, token) : [];
      if (token.isCancellationRequested) return;
      if (document.version !== version) continue;
      styles.forEach((style, index) => {
        editor.setDecorations(
          style,
          words.filter(({ shade }) => shade === index + 1).map(({ range }) => rangeOf(range)),
        );
      });
    }
  };
  const paintSoon = (): void => {
    clearTimeout(timer);
    request?.cancel();
    timer = setTimeout(() => void paint().catch((error: Error) => server.log.debug(error.message)), SCROLL_PAUSE_MS);
  };
  const follow = (): void => void (isOn() && paintSoon());

  return [
    ...styles,
    command("sayonce.toggleAttention", toggle),
    server.onDidChangeStatus(follow),
    window.onDidChangeVisibleTextEditors(follow),
    window.onDidChangeTextEditorVisibleRanges(follow),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && paintSoon()),
    { dispose: () => clearTimeout(timer) },
  ];
}
