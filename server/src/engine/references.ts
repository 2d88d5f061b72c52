/** The earlier texts of files. */
export class References {
  private readonly sources = new Map<string, string>();

  set(file: string, source: string | undefined): void {
    if (source === undefined) this.sources.delete(file);
    else this.sources.set(file, source);
  }
}
