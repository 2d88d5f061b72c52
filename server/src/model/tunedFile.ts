// A model's folder holds a whole Siamese model (format 1), or what fine-tuning changed in the shipped one (format 2).
import { modelId, parseAnyManifest, parseManifest, sha256, TUNED_FORMAT, type TunedManifest } from "./manifest";
import type { ModelFiles } from "./modelFile";
import { HIDDEN_GROUP, type Notion, type Ranker } from "./types";

export type FolderFiles = Pick<ModelFiles, "manifest"> & Partial<ModelFiles>;

export interface Shipped {
  readonly files: ModelFiles;
  readonly ranker: Ranker;
}

/** What a folder's files come to. */
export interface Resolved {
  readonly id: string;
  readonly files: ModelFiles;
  readonly notion?: Notion;
  readonly isOutdated: boolean;
}

export const WEIGHT_PARTS = ["encoder", "judge"] as const;
export type WeightPart = (typeof WEIGHT_PARTS)[number];

function baseOf({ files, ranker: { verifier, gate, final } }: Shipped): TunedManifest["base"] {
  const stage = sha256(JSON.stringify([verifier, gate, final])).slice(0, 12);
  return { model: modelId(parseManifest(files.manifest)), stage };
}

export function packTuned(files: ModelFiles, notion: Notion, shipped: Shipped): FolderFiles {
  const [networks, base] = [parseManifest(files.manifest), parseManifest(shipped.files.manifest)];
  const changed = WEIGHT_PARTS.filter((part) => networks.sha256[part] !== base.sha256[part]);
  const manifest: TunedManifest = {
    format: TUNED_FORMAT,
    base: baseOf(shipped),
    sha256: Object.fromEntries(changed.map((part) => [part, networks.sha256[part]])),
    networks: JSON.stringify(networks) === JSON.stringify(base) ? undefined : networks,
    notion,
  };
  return {
    manifest: `${JSON.stringify(manifest, null, 2)}\n`,
    ...Object.fromEntries(changed.map((part) => [part, files[part]])),
  };
}

function withoutHidden(notion: Notion): Notion {
  const rest = Object.entries(notion.verdict).filter(([name]) => !name.startsWith(HIDDEN_GROUP));
  return { ...notion, verdict: Object.fromEntries(rest) };
}

/** Weights in the judge, or on its units, fit only the model that they came from. Those on verdicts and words fit any. */
export function resolveFolder(own: FolderFiles, shipped: Shipped): Resolved {
  const [manifest, base] = [parseAnyManifest(own.manifest), baseOf(shipped)];
  if (manifest.format !== TUNED_FORMAT) {
    return { id: modelId(manifest), files: { ...shipped.files, ...own }, isOutdated: manifest.name.endsWith("-tuned") };
  }
  const { networks, notion } = manifest;
  const fits = manifest.base.model === base.model;
  return {
    id: `sayonce-tuned@${sha256(JSON.stringify(manifest)).slice(0, 12)}`,
    files: networks && fits ? { ...shipped.files, ...own, manifest: JSON.stringify(networks) } : shipped.files,
    notion: fits ? notion : withoutHidden(notion),
    isOutdated: !fits || manifest.base.stage !== base.stage,
  };
}
