interface Edition {
  readonly path: string;
  readonly kind: "translation" | "version" | "snapshot";
  readonly name: string;
}

/** Which version and translation each page is of. The pages of neither are the main docs. */
export class Editions {
  private readonly byPath: ReadonlyMap<string, Edition>;

  constructor(all: readonly Edition[] = []) {
    this.byPath = new Map(all.map((edition) => [edition.path, edition]));
  }

  get isEmpty(): boolean {
    return this.byPath.size === 0;
  }

  /** "" for the main docs. */
  zoneOf(pageName: string): string {
    return this.around(pageName)
      .map(({ name }) => name)
      .sort()
      .join(" ");
  }

  /** An older version need not follow a change. */
  isFrozen(pageName: string): boolean {
    return this.around(pageName).some(({ kind }) => kind !== "translation");
  }

  isSnapshot(pageName: string): boolean {
    return this.around(pageName).some(({ kind }) => kind === "snapshot");
  }

  private around(pageName: string): Edition[] {
    const around: Edition[] = [];
    for (let end = this.isEmpty ? 0 : pageName.length; end > 0; end = pageName.lastIndexOf("/", end - 1)) {
      const edition = this.byPath.get(pageName.slice(0, end));
      if (edition) around.push(edition);
    }
    return around;
  }
}
