// The labelled pairs, each with what the networks make of it. That is the dear part, so it is worked out once.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../models/recipe/data";
import { openWorkspace } from "../../server/src/engine";
import type { Observation, Workspace } from "../../server/src/engine/types";
import type { Label } from "../../server/src/model/types";
import { Random } from "../../server/src/train/random";
import type { Evidence } from "../../server/src/tuning/learn";
import { evidenceIn, sampleOf } from "../../server/src/tuning/sample";
import { withWorkspace } from "../workspaces";

export interface Row {
  readonly a: string;
  readonly b: string;
  readonly label: Label | "0" | "1";
  readonly source?: string;
  readonly worth?: string;
  readonly file_a?: string;
  readonly file_b?: string;
}

export interface SeenRow extends Row {
  readonly seen: Observation;
}

export interface Source {
  /** The labels are drawn from it. */
  readonly pool: readonly SeenRow[];
  /** Those that share no sentence with the labels are the test. */
  readonly test: readonly SeenRow[];
  readonly evidence: Evidence;
}

const [SITE_PAIRS, PUBLIC_PAIRS] = [600, 300];

async function observed(all: readonly Row[], count: number, workspace: Workspace): Promise<SeenRow[]> {
  const rows = new Random(1).shuffled(all).slice(0, count);
  const observations = await workspace.observe(rows.map(({ a, b }) => [a, b]));
  return rows.map((row, at) => ({ ...row, seen: observations[at]! }));
}

export class Sources {
  private readonly known = new Map<string, Source>();

  /** Later runs read what this one works out from `work`. Empty it when the model changes. */
  constructor(
    private readonly split: string,
    private readonly work: string | undefined,
  ) {}

  site(name: string): Promise<Source> {
    return this.once(name, () =>
      withWorkspace(name, {}, async (workspace) => {
        const { dismissed, settled } = await evidenceIn(workspace, await sampleOf(workspace, {}), [], {});
        const rows = readTable<Row>(`labelled/pool-${this.split}`).filter(({ source }) => source === name);
        const pool = await observed(rows, SITE_PAIRS, workspace);
        return { pool, test: pool, evidence: { dismissed, settled } };
      }),
    );
  }

  publicSet(name: string): Promise<Source> {
    return this.once(`${name}-${this.split}`, async () => {
      const workspace = await openWorkspace(".", { paths: [], cacheDirectory: false });
      const part = (split: string): Promise<SeenRow[]> =>
        observed(readTable<Row>(`public/${name}/${split}`), PUBLIC_PAIRS, workspace);
      const [pool, test] = [await part("train"), await part(this.split)];
      await workspace.dispose();
      return { pool, test, evidence: { dismissed: [], settled: [] } };
    });
  }

  private async once(name: string, make: () => Promise<Source>): Promise<Source> {
    const file = this.work && join(this.work, `${name}.json`);
    if (!this.known.has(name) && file && existsSync(file)) {
      this.known.set(name, JSON.parse(readFileSync(file, "utf8")) as Source);
    } else if (!this.known.has(name)) {
      this.known.set(name, await make());
      if (this.work) mkdirSync(this.work, { recursive: true });
      if (file) writeFileSync(file, JSON.stringify(this.known.get(name)));
    }
    return this.known.get(name)!;
  }
}
