import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { sha256 } from "../../server/src/model/manifest";
import { readTensors } from "../../server/src/model/safetensors";
import { temporaryFolder } from "../support/docs";
import { asPairsFile, TEAM_PAIRS, UNSEEN_PAIR, UNWANTED_PAIR } from "./fixture";

const CLI = resolve("dist/cli.js");
const SHIPPED = resolve("models/sayonce");

let root;
beforeEach(() => (root = mkdtempSync(join(tmpdir(), "sayonce-train-"))));
afterEach(() => rmSync(root, { recursive: true }));

function write(name, text) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

function sayonce(...args) {
  const env = { ...process.env, SAYONCE_CACHE_DIR: join(root, ".cache"), NO_COLOR: "1" };
  return spawnSync(process.execPath, [CLI, ...args], { cwd: root, env, encoding: "utf8" });
}

function json(...args) {
  const { stdout, stderr, status } = sayonce(...args, "--format", "json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe("score and eval", () => {
  const PAIRS = [
    { a: "Restart the agent after you edit its file.", b: "After editing its file, restart the agent.", label: "yes" },
    { a: "Backups are kept for thirty days.", b: "The toolbar can be docked on either side.", label: "no" },
    { a: "Logs rotate daily.", b: "Logs rotate daily and are compressed.", label: "overlap" },
  ];

  test("score gives one result a row, in order, from UTF-16 too, and ignores stored labels", () => {
    write("p.txt", Buffer.from(`\uFEFF${asPairsFile(PAIRS)}`, "utf16le"));
    write(".sayonce/labels.pairs", asPairsFile([{ ...PAIRS[1], label: "same" }]));
    const { version, results } = json("score", "p.txt");
    expect([version, results.length, results[0].label]).toEqual([1, 3, "same"]);
    expect(results[0].score).toBeGreaterThan(0.5);
    expect(results[1].score).toBeLessThan(0.1);
  });

  test("eval measures against the file's labels", () => {
    write("p.tsv", asPairsFile(PAIRS));
    expect(json("eval", "p.tsv")).toMatchObject({ pairs: 3, measured: 2, positives: 1, averagePrecision: 1 });
    write(
      "p.tsv",
      asPairsFile([
        { ...PAIRS[0], label: "no" },
        { ...PAIRS[1], label: "yes" },
      ]),
    );
    expect(sayonce("eval", "p.tsv").stdout).toMatch(/Average precision +0\.500/);
  });

  test("a bad row stops eval with its place", () => {
    write("p.tsv", asPairsFile([PAIRS[0], { ...PAIRS[1], label: "maybe" }]));
    expect(sayonce("eval", "p.tsv")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/p\.tsv:3: "maybe" is not a label.*\n$/),
    });
  });
});

describe("train", () => {
  const scores = (...args) => {
    write("unseen.tsv", asPairsFile([UNSEEN_PAIR, UNWANTED_PAIR].map(([a, b]) => ({ a, b, label: "" }))));
    return json("score", "unseen.tsv", ...args).results.map(({ score }) => score);
  };
  const calledSame = (...args) => scores(...args).map((score) => score > 0.5);
  const marked = () => JSON.parse(sayonce("check", "--format", "json").stdout).findings.filter(({ quiet }) => !quiet);

  test("labels change the scores and the marks of other pairs both ways, and revert goes back", () => {
    write(".sayonce/labels.pairs", asPairsFile(TEAM_PAIRS));
    for (const side of [0, 1]) {
      write(`platform${side}.md`, UNSEEN_PAIR[side]);
      write(`habit${side}.md`, UNWANTED_PAIR[side]);
    }
    const before = scores();
    expect(calledSame()).toEqual([false, true]);
    const result = json("train", "--report", "report.html");
    expect(result).toMatchObject({ backend: "none", layers: "last", adopted: true, after: { right: 48 } });
    expect(result.marks).toMatchObject({
      go: [{ places: [{ file: expect.stringMatching(/^habit/), line: 1 }, {}] }],
      come: [{ places: [{ file: expect.stringMatching(/^platform/), line: 1 }, {}] }],
    });
    expect(readFileSync(join(root, "report.html"), "utf8")).toMatch(/gets 48 of your 48 labels right[^]*that come: 1/);
    expect(readdirSync(join(root, ".sayonce/model"))).toEqual(["model.json"]);
    expect(calledSame()).toEqual([true, false]);
    expect(marked()).toMatchObject([{ occurrences: [{ text: expect.stringContaining("proxy") }, {}] }]);
    const elsewhere = join(temporaryFolder(), "held-out.tsv");
    copyFileSync(join(root, "unseen.tsv"), elsewhere);
    expect(json("score", elsewhere).model).toBe(result.model);
    // The team has waived a clash of names, and no other.
    expect(json("compare", UNSEEN_PAIR[0], UNSEEN_PAIR[1].replace("reloads", "never reloads")).score).toBe(0);

    expect(sayonce("revert").stdout).toContain("shipped model");
    expect(scores()).toEqual(before);
    expect(sayonce("revert").status).toBe(2);
  });

  test("a trained judge is stored without the encoder, and gives way to a newer shipped one", () => {
    write(".sayonce/labels.pairs", asPairsFile(TEAM_PAIRS));
    const result = json("train", "--backend", "wasm", "--epochs", "2");
    expect(result).toMatchObject({ backend: "wasm", layers: "judge", adopted: true });
    expect(readdirSync(join(root, ".sayonce/model"))).toEqual(["judge.bin", "model.json"]);
    const tuned = scores();
    expect(tuned.map((score) => score > 0.5)).toEqual([true, false]);

    const manifest = readFileSync(join(root, ".sayonce/model/model.json"), "utf8");
    write(".sayonce/model/model.json", manifest.replace(/"model": "sayonce@\w+"/, '"model": "sayonce@older"'));
    expect(sayonce("score", "unseen.tsv").stderr).toContain('"sayonce train" renews it');
    expect(scores()).not.toEqual(tuned);
    expect(json("train").adopted).toBe(true);
    expect(readdirSync(join(root, ".sayonce/model"))).toEqual(["model.json"]);
    expect(sayonce("score", "unseen.tsv").stderr).toBe("");
  });

  test("a whole model of format 1, as the last release wrote it, still applies", () => {
    const [encoder, judge] = ["encoder", "judge"].map((part) => new Uint8Array(readFileSync(`${SHIPPED}/${part}.bin`)));
    // A far stricter judge: the bias of `same` becomes -15.
    const tensors = readTensors(judge);
    tensors.get("judge.output.bias").data.fill(0)[0] = -15_000;
    tensors.get("judge.output.bias.scales").data[0] = 0.001;
    const manifest = {
      format: 1,
      name: "sayonce-tuned",
      dimensions: { vocabulary: 29528, width: 256, attention: 64, comparison: 96, gist: 32, hidden: 128 },
      thresholds: { same: { low: 0.85, normal: 0.7, high: 0.5 }, stock: 0.5, hamming: 80, cosine: 0.6 },
      sha256: { encoder: sha256(encoder), judge: sha256(judge) },
    };
    write(".sayonce/model/model.json", `${JSON.stringify(manifest, null, 2)}\n`);
    write(".sayonce/model/encoder.bin", encoder);
    write(".sayonce/model/judge.bin", judge);
    expect(calledSame()).toEqual([false, false]);
    expect(sayonce("compare", ...UNWANTED_PAIR).stderr).toContain("older one");
  });

  test("a model that tests worse is not adopted, unless forced", () => {
    // Four families of pairs, each tied together by a sentence and so held out whole. Half of them teach the opposite.
    const pairs = ["alpha", "beta", "gamma", "delta"].flatMap((name, family) =>
      TEAM_PAIRS.slice(0, 8).map(({ a }, i) => ({
        a: `The ${name} service starts at boot.`,
        b:
          i % 2
            ? `${["At", "On", "Upon", "During"][i >> 1]} boot, the ${name} service starts.`
            : `${a.slice(0, -1)} for ${name}.`,
        label: i % 2 === family % 2 ? "same" : "not-same",
      })),
    );
    write("p.tsv", asPairsFile(pairs));
    expect(sayonce("train", "p.tsv").stdout).toMatch(/no better: it gets \d+ of your 32 .* It was not adopted/);
    expect(existsSync(join(root, ".sayonce/model"))).toBe(false);
    expect(json("train", "p.tsv", "--force")).toMatchObject({ better: false, adopted: true });
    expect(json("compare", ...UNSEEN_PAIR).model).toMatch(/^sayonce-tuned@/);
  });

  test.runIf(process.env.SAYONCE_TFJS_NODE)("all layers train on tfjs-node, after a search, into --out", () => {
    write("p.tsv", asPairsFile(TEAM_PAIRS));
    const result = json(
      "train",
      "p.tsv",
      "--out",
      "tuned",
      "--backend",
      "node",
      "--layers",
      "all",
      "--search",
      "2",
      "--epochs",
      "3",
    );
    expect(result).toMatchObject({ backend: "node", layers: "all", adopted: false, directory: "tuned", heldOut: 36 });
    expect(result.trials).toHaveLength(2);
    expect(readFileSync(join(root, "tuned/encoder.bin")).equals(readFileSync(join(SHIPPED, "encoder.bin")))).toBe(
      false,
    );
    expect(calledSame("--model", "tuned")).toEqual([true, false]);
    expect(existsSync(join(root, ".sayonce"))).toBe(false);
  });

  test.each([
    ["too few pairs", TEAM_PAIRS.slice(0, 12), /8 more in all/],
    ["one class", TEAM_PAIRS.filter(({ label }) => label === "same"), /5 more that only look alike/],
  ])("%s get advice", (_, pairs, advice) => {
    write("p.tsv", asPairsFile(pairs));
    expect(sayonce("train", "p.tsv", "--out", "tuned")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(advice),
    });
  });

  test("an --out that cannot be written is refused", () => {
    write("p.tsv", asPairsFile(TEAM_PAIRS));
    expect(sayonce("train", "p.tsv", "--out", "p.tsv/tuned")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is not a folder"),
    });
  });
});
