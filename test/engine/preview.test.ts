import fc from "fast-check";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeFindings, folderWith, open, S, S_REWORDED, T, U, V, W, write } from "../support/docs";

const byId = (findings) => findings.toSorted((a, b) => a.id.localeCompare(b.id));

async function analysed(fixture) {
  const workspace = await open(folderWith(fixture));
  await workspace.analyse();
  const file = join(workspace.root, "a.md");
  workspace.setReference(file, workspace.document(file).source);
  return { workspace, file };
}

test.each([
  ["a new rewording", `${T}\n\n# Next\n\n${S_REWORDED}`, ["exact a.md:1 c.md:1", "paraphrase a.md:5 b.md:1"]],
  ["a deletion", "# Next", []],
  ["text that only moves a finding", `${W}\n\n# First\n\n${T}\n\n# Next`, ["exact a.md:5 c.md:1"]],
  ["a changed fact", `${T.replace("thirty", "sixty")}\n\n# Next`, ["stale a.md:1 c.md:1"]],
])("a preview follows %s", async (_, source, expected) => {
  const { workspace, file } = await analysed(`--- a.md\n${T}\n\n# Next\n--- b.md\n${S}\n--- c.md\n${T}`);
  workspace.setBuffer(file, source);
  const preview = await workspace.preview();
  expect(describeFindings(preview, workspace.root).sort()).toEqual(expected);
  expect(byId(preview.findings)).toEqual(byId((await workspace.analyse()).findings));
});

test("a drift far from the edit keeps its spot", async () => {
  const passage = `${U} ${V} ${T} ${W} ${S}`;
  const { workspace, file } = await analysed(`--- a.md\n${passage}\n--- b.md\n${passage.replace("thirty", "sixty")}`);
  workspace.setBuffer(file, `Colours follow the theme that the reader has chosen.\n\n# Title\n\n${passage}\n`);
  const findings = (await workspace.preview()).findingsIn(file);
  expect(findings.map(({ kind }) => kind)).toContain("drift");
  expect(byId(findings)).toEqual(byId((await workspace.analyse()).findingsIn(file)));
});

test("there is no preview of nothing, of a new file, or under new settings", async () => {
  const { workspace, file } = await analysed(`--- a.md\n${T}\n--- b.md\n${S}`);
  expect(await workspace.preview()).toBeUndefined();
  workspace.changedOnDisk([write(workspace.root, "c.md", T)]);
  expect(await workspace.preview()).toBeUndefined();
  await workspace.analyse();
  workspace.setBuffer(file, S);
  workspace.changedOnDisk([write(workspace.root, ".sayonce.json", '{ "sensitivity": "low" }')]);
  expect(await workspace.preview()).toBeUndefined();
});

test("after any edits a preview's places are true to the text, and the analysis is as if there had been none", async () => {
  const line = fc.constantFrom(S, S_REWORDED, T, U, V, W, "Try it.", "# Heading", "```");
  const lines = fc.array(line, { minLength: 3, maxLength: 10 });
  const edit = fc.tuple(fc.nat(10), fc.nat(2), fc.array(line, { maxLength: 2 }));
  let places = 0;
  const property = fc.asyncProperty(lines, lines, fc.array(edit, { maxLength: 4 }), async (own, other, edits) => {
    const workspace = await open(folderWith(`--- a.md\n${own.join("\n\n")}\n--- b.md\n${other.join("\n\n")}`));
    const [file, fresh] = [join(workspace.root, "a.md"), await open(workspace.root)];
    await workspace.analyse();
    for (const [at, removed, added] of edits) {
      own = own.toSpliced(at, removed, ...added);
      for (const each of [workspace, fresh]) each.setBuffer(file, own.join("\n\n"));
      const findings = (await workspace.preview())?.findings ?? [];
      expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
      for (const { kind, occurrences } of findings) {
        for (const { file, start, end, text } of occurrences) {
          expect(workspace.document(file).source.slice(start, end)).toBe(text);
          if (kind === "exact") expect(text).toBe(occurrences[0].text);
          places++;
        }
      }
    }
    expect((await workspace.analyse()).findings).toEqual((await fresh.analyse()).findings);
    await Promise.all([workspace.dispose(), fresh.dispose()]);
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
  expect(places).toBeGreaterThan(50);
});
