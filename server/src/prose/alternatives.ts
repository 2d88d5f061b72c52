import type { Sentence } from "./types";

type Alternative = NonNullable<Sentence["alternative"]>;

/** Numbers tabs and their like. Options that follow each other with no prose between them make one set. */
export class Alternatives {
  private readonly open: Alternative[] = [];
  private justClosed: Alternative | undefined;
  private sets = 0;

  get current(): Alternative | undefined {
    return this.open.at(-1);
  }

  beginOption(): void {
    const previous = this.justClosed;
    this.open.push(previous ? { set: previous.set, option: previous.option + 1 } : { set: this.sets++, option: 0 });
    this.justClosed = undefined;
  }

  endOption(): void {
    this.justClosed = this.open.pop();
  }

  endSet(): void {
    this.justClosed = undefined;
  }
}
