import type { Mark, Span } from "./types";

function keyOf(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase();
}

/** Works out where the links of sentences lead. A name may be defined after its use, so that waits for the end. */
export class Links {
  private readonly addresses = new Map<string, string>();
  private readonly uses: { readonly holder: { links?: readonly string[] }; readonly marks: readonly Mark[] }[] = [];

  constructor(private readonly text: string) {}

  /** The first definition of a name holds. */
  define(name: string, address: string): void {
    if (!this.addresses.has(keyOf(name))) this.addresses.set(keyOf(name), address);
  }

  /** `marks` are links and references. */
  use(holder: { links?: readonly string[] }, marks: readonly Mark[]): void {
    if (marks.length > 0) this.uses.push({ holder, marks });
  }

  resolve(): void {
    for (const { holder, marks } of this.uses) {
      const links = marks.flatMap((mark) => this.targetOf(mark) ?? []);
      if (links.length > 0) holder.links = links;
    }
  }

  private targetOf({ kind, target, words }: Mark): string | undefined {
    const written = this.slice(target!);
    const address = kind === "link" ? written : this.addresses.get(keyOf(written));
    if (address !== undefined) return address.replace(/^<|>$|\s+/g, "");
    // A name that is its own words says no more than the sentence does.
    return words && this.slice(words) === written ? undefined : `ref:${keyOf(written)}`;
  }

  private slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}
