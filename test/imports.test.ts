import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const FOLDERS = ["server/src", "client/src", "models/recipe", "bench", "scripts"];

/** Imports of types count too. */
function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/\.mjs$/, "")))
    .flatMap((path) => [`${path}.ts`, `${path}.mts`, join(path, "index.ts")].find(existsSync) ?? []);
}

function cyclesAmong(files, importsOf) {
  const [cycles, done] = [[], new Set()];
  const visit = (file, importers) => {
    if (importers.includes(file)) cycles.push([...importers.slice(importers.indexOf(file)), file].join(" > "));
    else if (!done.has(file)) {
      for (const imported of importsOf(file)) visit(imported, [...importers, file]);
      done.add(file);
    }
  };
  for (const file of files) visit(file, []);
  return cycles;
}

test("no file imports itself through others", () => {
  const files = FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const sources = files.filter((file) => /\.m?ts$/.test(file));
  expect(cyclesAmong(sources, importsOf)).toEqual([]);

  // One import more, from the bottom layer to the command, would be found.
  const [bottom, top] = [join("server/src/prose/types.ts"), join("server/src/cli/main.ts")];
  expect(cyclesAmong([top], (file) => (file === bottom ? [top] : importsOf(file)))).toHaveLength(1);
});
