import { contentHash, HASH_BYTES } from "../../content";
import type { Format, Prose } from "../../prose/types";
import { breathe } from "../pace";
import type { Cache } from "./folder";
import type { Table } from "./table";

interface Source {
  readonly source: string;
  readonly format: Format;
}

/** Each value is JSON, parsed only if its source is still there. */
const TABLE: Table<Buffer> = {
  kind: "prose",
  basis: null,
  keyBytes: HASH_BYTES,
  sizeOf: ({ length }) => length,
  read: (bytes, at, size) => bytes.subarray(at, at + size),
  write: (bytes, at, json) => bytes.set(json, at),
};

function keyOf({ source, format }: Source): string {
  return contentHash(`${format}\n${source}`);
}

/** The sentences and sections of the sources that were read last time. */
export class RememberedProse {
  private constructor(private readonly entries: ReadonlyMap<string, Buffer>) {}

  static async load(cache: Cache): Promise<RememberedProse> {
    return new RememberedProse(await cache.load(TABLE));
  }

  static async save(cache: Cache, documents: readonly (Source & Prose)[]): Promise<void> {
    const entries = new Map<string, Buffer>();
    for (const document of documents) {
      const { sentences, sections } = document;
      entries.set(keyOf(document), Buffer.from(JSON.stringify({ sentences, sections })));
      await breathe();
    }
    await cache.save(TABLE, entries);
  }

  of(source: Source): Prose | undefined {
    const json = this.entries.size > 0 && this.entries.get(keyOf(source));
    return json ? (JSON.parse(json.toString()) as Prose) : undefined;
  }
}
