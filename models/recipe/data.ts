import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Label } from "../../server/src/model/types";
import type { Target } from "../../server/src/train/losses";

export const DATA_FOLDER = process.env.SAYONCE_DATA ?? "../shared/data";

/** These sources tune thresholds, so the model must never see them. */
export const DEVELOPMENT_SOURCES = new Set(["react", "fastapi", "sqlalchemy", "govuk-developer-docs"]);

export interface LabelledRow {
  readonly a: string;
  readonly b: string;
  readonly label: Label;
  readonly source: string;
  readonly stock?: "0" | "1";
}

export interface TextExample extends Target {
  readonly a: string;
  readonly b: string;
}

/** A tab-separated table with a header and no quoting, which may be gzipped. */
export function readTableAt<Row>(path: string): Row[] {
  const text = (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
  const [header, ...rows] = text.split("\n").flatMap((line) => (line ? [line.split("\t")] : []));
  return rows.map((cells) => Object.fromEntries(header!.map((column, i) => [column, cells[i]])) as Row);
}

export function readTable<Row>(name: string): Row[] {
  return readTableAt(join(DATA_FOLDER, `${name}.tsv.gz`));
}

export function readLabelled(name: string): LabelledRow[] {
  return readTable<LabelledRow>(`labelled/${name}`);
}

/** The documentation sentences of each training source, in document order. */
export function readTrainingSentences(): Map<string, string[]> {
  const bySource = new Map<string, string[]>();
  for (const { source, text } of readTable<{ source: string; text: string }>("docs/sentences")) {
    if (!DEVELOPMENT_SOURCES.has(source) && !bySource.get(source)?.push(text)) bySource.set(source, [text]);
  }
  return bySource;
}
