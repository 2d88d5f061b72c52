import type { Cell, Table } from "./types";

/** Collects the cells of tables as a format meets them. */
export class Tables {
  private readonly tables: (Cell | undefined)[][][] = [];
  private beforeLastBlock: (() => void) | undefined;

  beginTable(): void {
    this.tables.push([]);
  }

  beginRow(): void {
    this.tables.at(-1)?.push([]);
  }

  beginCell(): void {
    this.row?.push(undefined);
  }

  read<Source>(rows: readonly (readonly Source[])[], readCell: (cell: Source) => void): void {
    for (const row of rows) {
      this.beginRow();
      for (const cell of row) {
        this.beginCell();
        readCell(cell);
      }
    }
  }

  /** A cell's further blocks are joined to its first. */
  add(block: Cell): void {
    const { row } = this;
    if (!row?.length) return;
    const [column, old] = [row.length - 1, row.at(-1)];
    row[column] = old ? { ...old, end: block.end, text: `${old.text} ${block.text}` } : block;
    this.beforeLastBlock = () => (row[column] = old);
  }

  dropLastBlock(): void {
    this.beforeLastBlock?.();
  }

  /** Call when a block comes that is in no cell. */
  passBlock(): void {
    this.beforeLastBlock = undefined;
  }

  finish(): Table[] {
    return this.tables.map((rows) => rows.filter((row) => row.some(Boolean))).filter((rows) => rows.length > 1);
  }

  private get row(): (Cell | undefined)[] | undefined {
    return this.tables.at(-1)?.at(-1);
  }
}
