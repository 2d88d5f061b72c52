// Finds the header and the columns of a table.
import { type Columns, columnsNamed, plainName } from "./columns";
import { isLabel } from "./labels";
import type { Fields, PairProblem, ParsedFields, Row } from "./types";

const HEADER_WITHIN_ROWS = 20;

interface Layout {
  readonly columns: Columns;
  /** Index of the first row of pairs. */
  readonly firstPair: number;
  readonly header?: Row;
  readonly width: number;
}

function filled({ cells }: Row): number {
  return cells.filter(Boolean).length;
}

function namedLayout(rows: readonly Row[]): Layout | undefined {
  for (const [index, header] of rows.slice(0, HEADER_WITHIN_ROWS).entries()) {
    const columns = columnsNamed(header.cells);
    if (!columns) continue;
    const layout = { columns, firstPair: index + 1, header, width: header.cells.length };
    if (columns.label >= 0) return layout;
    const labels = columnsWhere(rows.slice(index + 1), layout.width, isLabel).filter(
      (column) =>
        column !== columns.stock && !/^$|id\d?$|^(?:index|row|no|line[ab]?)$/.test(plainName(header.cells[column]!)),
    );
    return labels.length === 1 ? { ...layout, columns: { ...columns, label: labels[0]! } } : layout;
  }
  return undefined;
}

function columnsWhere(rows: readonly Row[], width: number, test: (cell: string) => boolean): number[] {
  const holds = (column: number): boolean =>
    rows.filter(({ cells }) => test(cells[column] ?? "")).length >= rows.length / 2;
  return Array.from({ length: width }, (_, column) => column).filter(holds);
}

/** With no names to go by, two columns must hold text and at most one labels. */
function guessedLayout(rows: readonly Row[]): Layout | string {
  const start = Math.max(
    0,
    rows.findIndex((row) => filled(row) > 1),
  );
  const body = rows.slice(start);
  const width = body[0]!.cells.length;
  const labels = columnsWhere(body, width, isLabel);
  const texts = columnsWhere(body, width, (cell) => cell !== "").filter((column) => !labels.includes(column));
  const sentences = texts.length > 2 ? columnsWhere(body, width, (cell) => /\s/.test(cell) && !isLabel(cell)) : texts;
  if (sentences.length !== 2 || labels.length > 1) {
    return 'Cannot tell which columns hold the two texts and the label. Add a header row that names them "a", "b" and "label".';
  }
  // A third column of mistyped labels is still the label column.
  const label = labels[0] ?? (width === 3 ? [0, 1, 2].find((column) => !sentences.includes(column))! : -1);
  const columns = { a: sentences[0]!, b: sentences[1]!, label, stock: -1 };
  const isHeader =
    labels.length === 1 &&
    !isLabel(body[0]!.cells[label]!) &&
    body[0]!.cells.every((cell) => /^\S*(?: \S+)?$/.test(cell));
  return { columns, firstPair: isHeader ? start + 1 : start, width };
}

export function fieldsOfTable(rows: readonly Row[]): ParsedFields {
  if (rows.length === 0) return { fields: [], problems: [] };
  const layout = namedLayout(rows) ?? guessedLayout(rows);
  if (typeof layout === "string")
    return { fields: [], problems: [{ line: rows[0]!.line, severity: "error", message: layout }] };

  const { columns, firstPair, header, width } = layout;
  const fields: Fields[] = [];
  const problems: PairProblem[] = [];
  for (const [index, row] of rows.entries()) {
    const { cells, line } = row;
    if (row === header) continue;
    if (index < firstPair) {
      problems.push({ line, severity: "warning", message: "This row is read as a title, not as a pair." });
    } else if (header && columnsNamed(cells)) {
      problems.push({ line, severity: "warning", message: "This row repeats the header, and is not read as a pair." });
    } else if (cells.slice(width).some(Boolean) && isShifted(row, columns)) {
      const message = `This row has ${cells.length} cells where ${width} are expected. Quote any cell that holds the separator.`;
      problems.push({ line, severity: "error", message });
    } else {
      const cell = (column: number): string => cells[column] ?? "";
      fields.push({
        a: cell(columns.a),
        b: cell(columns.b),
        label: columns.label < 0 ? undefined : cell(columns.label),
        stock: cell(columns.stock),
        line,
      });
    }
  }
  return { fields, problems };
}

/** A note after the label is harmless. A separator inside a text or a decimal number moves the cells after it. */
function isShifted({ cells }: Row, { a, b, label }: Columns): boolean {
  return label < Math.max(a, b) || !isLabel(cells[label] ?? "") || /^\d+$/.test(cells[label + 1] ?? "");
}
