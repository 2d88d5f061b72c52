import type { QuickPick, QuickPickItem } from "vscode";

/** Shows a pick list until an item is accepted or the list is dismissed, and then disposes of it. */
export function accepted<T extends QuickPickItem>(
  pick: QuickPick<T>,
  isReady = (): boolean => true,
): Promise<T | undefined> {
  return new Promise<T | undefined>((resolve) => {
    pick.onDidAccept(() => isReady() && pick.selectedItems[0] && resolve(pick.selectedItems[0]));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}
