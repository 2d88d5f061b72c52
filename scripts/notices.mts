import type { Metafile } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

interface Manifest {
  name: string;
  version: string;
  license?: string;
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

/** TensorFlow.js's packages name this licence but hold no copy of it; TypeScript's holds the standard text. */
const APACHE_TEXT = "node_modules/typescript/LICENSE.txt";

function licenceTexts(folder: string, license: string | undefined): string[] {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const files = readdirSync(folder);
  const own = files.filter((file) => LICENCE_FILE.test(file));
  if (own.length > 0) return own.map(read);
  if (license === "Apache-2.0") return [readFileSync(APACHE_TEXT, "utf8")];
  return files.filter((file) => /^readme/i.test(file)).flatMap((file) => /^Copyright [^]*/m.exec(read(file)) ?? []);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
  const texts = licenceTexts(folder, license).map((text) => text.trim());
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

/** The licence texts of every package that has code in a bundle. */
export function noticesOf({ outputs }: Metafile): string {
  const inputs = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input.replace(/^\(disabled\):/, "")) ?? []));
  const notices = [...folders].sort().map(noticeOf);
  return ["Sayonce's bundles hold code from these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}
