import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { asPairsFile, TEAM_PAIRS, UNSEEN_PAIR } from "./fixture";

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
  const unseenScore = (...args) => json("compare", ...UNSEEN_PAIR, ...args).score;

  test("a better model is adopted, keeps the encoder's file, and revert goes back", () => {
    write(".sayonce/labels.pairs", asPairsFile(TEAM_PAIRS));
    write("a.md", "The proxy listens on every network interface by default.\n");
    write("b.md", "By default, the proxy listens on all network interfaces.\n");
    const before = unseenScore();
    const result = json("train", "--backend", "wasm", "--report", "report.html");
    expect(result).toMatchObject({ backend: "wasm", layers: "judge", better: true, adopted: true, replayed: 1 });
    expect(result.after.logLoss).toBeLessThan(result.before.logLoss);
    expect(readFileSync(join(root, "report.html"), "utf8")).toContain("wasm back end");
    expect(
      readFileSync(join(root, ".sayonce/model/encoder.bin")).equals(readFileSync(join(SHIPPED, "encoder.bin"))),
    ).toBe(true);
    expect(unseenScore()).toBeGreaterThan(before + 0.2);

    expect(sayonce("revert").stdout).toContain("shipped model");
    expect(unseenScore()).toBe(before);
    expect(sayonce("revert").status).toBe(2);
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
    expect(sayonce("train", "p.tsv", "--epochs", "3").stdout).toMatch(/not clearly better\. It was not adopted/);
    expect(existsSync(join(root, ".sayonce/model"))).toBe(false);
    expect(json("train", "p.tsv", "--epochs", "3", "--force")).toMatchObject({ better: false, adopted: true });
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
    expect(unseenScore("--model", "tuned")).toBeGreaterThan(unseenScore());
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
