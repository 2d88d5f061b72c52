// The facts of a table, whose first column names the things and whose header names the attributes.
import type { Cell, Table } from "../../prose";
import { claimsIn, english, valueOf, versionOf, type Claim } from "../../text";
import type { Entry, KeyedFact } from "./types";

type Row = Table[number];
type Column = keyof typeof english.claims.columns;

/** Code with its short flag or its argument, or a few words. */
const KEY = /^(?:`-\w`, )?`(?:-\w, )?([^`\s="'<]+)[^`]*`|^[\p{L}\d][^`.,;:]{0,50}(?:\.\w+)*$/u;
const COLUMNS = Object.entries(english.claims.columns) as [Column, RegExp][];

export function rowEntryOf([key]: Row): Entry | undefined {
  const match = key && KEY.exec(key.text);
  return match ? { name: match[1] ?? match[0], form: "row", start: key.start } : undefined;
}

function claimIn(text: string, column: Column | undefined, name: string): Omit<Claim, "terms"> | undefined {
  const least = /^[^.]*\d\.\d|^v\d/.test(text) || column === "version" ? claimsIn(`Tool ${text}`)[0] : undefined;
  const version = least?.name === "Tool" ? least.value : column === "version" ? versionOf(text) : undefined;
  if (version) return { attribute: "version", value: version };
  const value = valueOf(text.replace(/ \(.*\)$|\.$/, ""), true);
  if (!value) return undefined;
  if (column === "default") return { attribute: column, value };
  if (column === "required" || column === "optional") {
    const key = String((value.key === "true") === (column === "required"));
    return value.type === "switch" ? { attribute: "required", value: { ...value, key } } : undefined;
  }
  const isLimit = column === "maximum" || (column === "value" && english.claims.ofMaximum.test(name));
  if (value.type !== "amount" || (!isLimit && column !== "value")) return undefined;
  return { attribute: isLimit ? "maximum" : "default", value };
}

export function factsOfTable([header, ...rows]: Table): KeyedFact[] {
  const columns = header!.map((cell) => COLUMNS.find(([, pattern]) => pattern.test(cell?.text ?? ""))?.[0]);
  // In a column of ticks, an empty cell says no.
  const isTicked = columns.map(
    (column, at) =>
      column === "required" &&
      new Set(rows.flatMap((row) => (row[at] ? (valueOf(row[at].text)?.key ?? "") : []))).size === 1 &&
      rows.some((row) => row[at] && valueOf(row[at].text)?.key === "true"),
  );
  return rows.flatMap((row) => {
    const entry = rowEntryOf(row);
    if (!entry) return [];
    const { name, ...place } = entry;
    const facts = columns.flatMap((column, at): KeyedFact[] => {
      const cell: Cell | undefined = row[at] ?? (isTicked[at] ? { ...row[0]!, text: "no" } : undefined);
      const claim = cell && at > 0 ? claimIn(cell.text, column, name) : undefined;
      if (!cell || !claim) return [];
      const { start, end, section, alternative, next: index } = cell;
      const source = { start, end, text: `${row[0]!.text}, ${header![at]?.text ?? ""}: ${cell.text}` };
      return [{ ...claim, name, terms: [], entry: place, section, alternative, index, source }];
    });
    // Several columns of one attribute are for several plans, platforms or releases.
    return facts.filter((fact) => !facts.some((other) => other !== fact && other.attribute === fact.attribute));
  });
}
