import { createHash } from "node:crypto";
import { tally } from "../../collections";
import type { Finding } from "../../rules/finding";
import type { Baseline } from "./types";

/** 36 bits: among 100,000 old sentences, about one new sentence in 700,000 passes for an old one. */
export const FINGERPRINT_LENGTH = 6;

export function fingerprintOf(identity: string): string {
  return createHash("sha256").update(identity).digest("base64url").slice(0, FINGERPRINT_LENGTH);
}

/** How many places each identity has in the findings. A place that several findings share counts once. */
export function placesIn(findings: readonly Finding[], identityOf: Baseline["identityOf"]): Map<string, number> {
  const sentences = new Set(findings.flatMap(({ occurrences }) => occurrences.flatMap(({ sentences }) => sentences)));
  return tally([...sentences].map(({ text }) => identityOf(text)));
}

/** The identities that some copies of a `drift` or `conflict` have and others lack. */
export function disputedIn({ occurrences }: Finding, identityOf: Baseline["identityOf"]): string[] {
  if (!("spot" in occurrences[0]!)) return [];
  const holders = tally(
    occurrences.flatMap(({ sentences }) => [...new Set(sentences.map(({ text }) => identityOf(text)))]),
  );
  return [...holders].filter(([, count]) => count < occurrences.length).map(([identity]) => identity);
}
