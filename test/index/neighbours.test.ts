import fc from "fast-check";
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { keyOf } from "../../server/src/index/table";
import { NeighbourIndex } from "../../server/src/index/neighbours";
import { runScan } from "../../server/src/index/scan";

const NEARNESS = { hamming: 0.36, cosine: 0.35, sharesBand: true };

/** Vectors in a few clusters. Many ids share a vector, so ties are common. */
function vectorOf(id, width) {
  const noise = (seed) => createHash("shake128", { outputLength: width }).update(seed).digest();
  const [cluster, own] = [noise(`cluster ${id % 5}`), noise(`${id % 400}`)];
  return Int8Array.from(cluster, (byte, at) => (byte >> 2) + (own[at] >> 2) - 64);
}

function byDefinition(id, vectors) {
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const own = vectors.get(id);
  const bandsOf = (vector) =>
    vector
      .map((value) => value > 0)
      .join("")
      .match(/.{8}/g);
  const bands = bandsOf(own);
  return [...vectors]
    .filter(([other]) => other !== id)
    .filter(([, vector]) => bandsOf(vector).some((band, at) => band === bands[at]))
    .filter(
      ([, vector]) => own.filter((value, at) => value > 0 !== vector[at] > 0).length <= NEARNESS.hamming * own.length,
    )
    .map(([other, vector]) => [other, dot(own, vector) / (Math.sqrt(dot(own, own)) * Math.sqrt(dot(vector, vector)))])
    .filter(([, cosine]) => cosine >= NEARNESS.cosine)
    .sort(([a, x], [b, y]) => y - x || keyOf(`${a}`)[0] - keyOf(`${b}`)[0])
    .slice(0, 3);
}

function createIndex(width) {
  const index = new NeighbourIndex(width, { ...NEARNESS, hamming: Math.floor(NEARNESS.hamming * width) });
  const [rows, vectors] = [new Map(), new Map()];
  return {
    index,
    vectors,
    toggle(id) {
      if (vectors.delete(id)) {
        index.remove(new Set([rows.get(id)]));
        rows.delete(id);
      } else {
        vectors.set(id, vectorOf(id, width));
        rows.set(id, index.add(vectors.get(id), keyOf(`${id}`)[0]));
      }
    },
    scan(isInShare = () => true) {
      const items = index.plan().items.filter(isInShare);
      for (const share of [items.slice(0, 300), items.slice(300)]) index.absorb(share, runScan(index.jobFor(share)));
    },
    neighboursOf(id) {
      const idAt = (row) => [...rows].find(([, other]) => other === row)[0];
      return index.neighboursOf(rows.get(id)).map(({ row, cosine }) => [idAt(row), cosine]);
    },
  };
}

test.each([64, 256])("at width %i buckets and queries find what a plain search does, across tiles", (width) => {
  const { index, toggle, scan, neighboursOf, vectors } = createIndex(width);
  for (let id = 0; id < 1100; id++) toggle(id);
  // One vector so many times that its buckets fill two tiles.
  for (let copy = 0; copy < 1100; copy++) toggle(2000 + 400 * copy);
  expect(index.plan().items).toHaveLength(32 * width);
  scan((bucket) => bucket % 3 === 0);
  expect(index.isScanned).toBe(false);
  scan();
  toggle(1100);
  expect(index.plan().items).toHaveLength(1);
  scan();
  for (const id of [0, 1, 511, 1023, 1024, 1099, 1100, 2000, 2000 + 400 * 1099]) {
    expect(neighboursOf(id)).toHaveLength(3);
    expect(neighboursOf(id)).toEqual(byDefinition(id, vectors));
  }
});

test("neighbours owe nothing to the order of additions, removals and half-finished scans", () => {
  const id = fc.tuple(fc.nat(3), fc.nat(1), fc.nat(2)).map(([a, b, c]) => 5 * a + b + 400 * c);
  const property = fc.property(fc.array(fc.tuple(id, fc.nat(3)), { minLength: 30, maxLength: 80 }), (steps) => {
    const { toggle, scan, neighboursOf, vectors } = createIndex(64);
    for (const [id, share] of steps) {
      toggle(id);
      if (share > 0) scan(({ row }) => row % share === 0);
    }
    scan();
    for (const id of vectors.keys()) expect(neighboursOf(id)).toEqual(byDefinition(id, vectors));
  });
  fc.assert(property, { seed: 11, numRuns: 100 });
});

test("the index does not grow while sentences come and go", () => {
  const { index, toggle } = createIndex(64);
  for (let id = 0; id < 500; id++) [id, id].forEach(toggle);
  expect(index.size).toBe(2);
});
