const BAR_WIDTH = 24;
/** Also the wait before the first drawing, so that a quick run shows no bar. */
const REDRAW_MILLISECONDS = 100;

/** A bar on standard error, if that is a terminal. */
export class ProgressBar {
  private nextDrawing = performance.now() + REDRAW_MILLISECONDS;
  private isShown = false;

  constructor(private readonly stream: NodeJS.WriteStream = process.stderr) {}

  show(title: string, done: number, total: number, note = ""): void {
    if (!this.stream.isTTY || process.env.TERM === "dumb" || performance.now() < this.nextDrawing) return;
    this.nextDrawing = performance.now() + REDRAW_MILLISECONDS;
    const filled = Math.round(BAR_WIDTH * Math.min(1, done / Math.max(1, total)));
    const count = `${done.toLocaleString("en-US")}/${total.toLocaleString("en-US")}`;
    const line = `${title.padEnd(9)} ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${count} ${note}`.trimEnd();
    // A line that wrapped could not be drawn over.
    this.stream.write(`\r${line.slice(0, (this.stream.columns || 80) - 1)}\x1b[K`);
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) this.stream.write("\r\x1b[K");
    this.isShown = false;
  }
}
