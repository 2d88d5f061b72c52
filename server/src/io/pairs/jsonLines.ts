import { columnsNamed } from "./columns";
import type { Fields, PairProblem, ParsedFields } from "./types";

function cellOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

/** Returns the reason where the record is no pair. */
function fieldsOf(record: unknown, line: number): Fields | string {
  if (typeof record !== "object" || record === null) return "This is not a JSON object.";
  const columns = Array.isArray(record) ? { a: 0, b: 1, label: 2, stock: -1 } : columnsNamed(Object.keys(record));
  if (!columns) return 'This object has no two texts with known names, such as "a" and "b".';
  const values = Object.values(record) as unknown[];
  if (typeof values[columns.a] !== "string" || typeof values[columns.b] !== "string")
    return "Both texts must be strings.";
  const cell = (column: number): string => cellOf(values[column]);
  const label = columns.label < 0 ? undefined : cell(columns.label);
  return { a: cell(columns.a), b: cell(columns.b), label, stock: cell(columns.stock), line };
}

function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One record a line. In a file that is one JSON array, a record's number stands in for its line. */
export function fieldsOfJson(text: string): ParsedFields {
  const whole = tryJson(text);
  const records =
    Array.isArray(whole) && whole.every((record) => typeof record === "object")
      ? whole.map((record: unknown, i) => fieldsOf(record, i + 1))
      : text.split("\n").map((line, i) => (line.trim() ? fieldsOf(tryJson(line), i + 1) : undefined));
  const fields: Fields[] = [];
  const problems: PairProblem[] = [];
  records.forEach((record, i) => {
    if (typeof record === "string") problems.push({ line: i + 1, severity: "error", message: record });
    else if (record) fields.push(record);
  });
  return { fields, problems };
}
