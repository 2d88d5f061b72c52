import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { baselineOf, baselinePath, saveBaseline } from "../../server/src/io/baseline";
import { describeFindings, findingsOf, folderWith, open, S, S_REWORDED, T, U, V, W } from "../support/docs";

const NINETY = T.replace("thirty", "ninety");
const NEGATED = S.replace("Restart", "Do not restart");
const list = (...items) => items.map((item) => `- ${item}`).join("\n");
const fenced = (language, ...lines) => ["```" + language, ...lines, "```"].join("\n");
const SETTINGS = fenced("yaml", "host: example.com", "timeout: 30", "retries: 3");
const HOUR = "An idle session is closed after 2 hours without a request.";
const PREVIEW = "This feature is in preview and may change without notice.";

/** Opens the files, and then changes some, with what they held as their references. */
async function afterEdit(before, after) {
  const fixture = Object.entries(before).map(([name, text]) => `--- ${name}\n${text}\n`);
  const workspace = await open(folderWith(fixture.join("")));
  for (const [name, text] of Object.entries<string>(after)) {
    workspace.setReference(join(workspace.root, name), before[name] ?? "");
    workspace.setBuffer(join(workspace.root, name), text);
  }
  return workspace;
}

async function stale(before, after) {
  return (await findingsOf(await afterEdit(before, after))).filter((line) => line.includes("stale"));
}

describe("an edit that its twins have missed", () => {
  test("shows the edit first, with its old text, and then each twin", async () => {
    const workspace = await afterEdit({ "a.md": S, "b.md": S, "c.md": S_REWORDED }, { "a.md": NEGATED });
    const [finding] = (await workspace.analyse()).findings;
    expect(finding).toMatchObject({ kind: "stale", quiet: false });
    expect(finding.occurrences).toMatchObject([
      { role: "edited", text: NEGATED, previousText: S },
      { role: "copy", text: S, verbatim: true },
      { role: "copy", text: S_REWORDED, verbatim: false },
    ]);
  });

  const port = "The server reads its port from `server.toml` when it starts.";
  test.each([
    ["a number", T, NINETY],
    ["a name", port, port.replace("server.toml", "app.yaml")],
    ["a dropped reason", `Since memory is scarce, ${U.replace("The", "the")}`, U],
    ["a dropped condition", T.replace(".", " unless they are pinned."), T],
    ["another term", W, W.replace("uploads", "tables")],
    ["a further name", port, port.replace("when", "or `app.yaml` when")],
    ["a new fact", U, U.replace(".", ", unless the job is pinned to a region with no spare capacity.")],
    [
      "a number in another language",
      "Die Sicherungen werden 30 Tage lang aufbewahrt.",
      "Die Sicherungen werden 90 Tage lang aufbewahrt.",
    ],
  ])("%s", async (_, old, text) => {
    expect(await stale({ "a.md": old, "b.md": old }, { "a.md": text })).toEqual(["stale a.md:1 b.md:1"]);
  });

  test("a twin that is only a rewording", async () => {
    expect(await stale({ "a.md": S, "b.md": S_REWORDED }, { "a.md": NEGATED })).toEqual(["stale a.md:1 b.md:1"]);
  });

  test("a sentence that also moved, and two copies of three", async () => {
    const before = { "a.md": `${T}\n${U}\n${V}`, "b.md": T, "c.md": T };
    const after = { "a.md": `${U}\n${V}\n${NINETY}`, "b.md": NINETY };
    expect(await stale(before, after)).toEqual(["stale a.md:3 b.md:1 c.md:1"]);
  });

  test.each([
    ["German", "Der Dienst wird nach jeder Änderung automatisch neu gestartet.", "automatisch", "von Hand"],
    ["Chinese", "每次修改配置文件之后，服务都会自动重新启动并加载新的设置。", "都会", "都不会"],
  ])("any change to the words of a verbatim copy in %s", async (_, old, word, other) => {
    expect(await stale({ "a.md": old, "b.md": old }, { "a.md": old.replace(word, other) })).toEqual([
      "stale a.md:1 b.md:1",
    ]);
  });

  test("a sentence that also moved to another page", async () => {
    const after = { "a.md": V, "c.md": `${U}\n${NINETY}` };
    expect(await stale({ "a.md": `${V}\n${T}`, "b.md": T, "c.md": U }, after)).toEqual(["stale b.md:1 c.md:2"]);
  });

  test.each([
    ["changed in another way", T.replace("thirty", "sixty"), "edited"],
    ["only reworded", T.replace("removed", "deleted"), "copy"],
  ])("a twin that was %s", async (_, text, role) => {
    const { findings } = await (await afterEdit({ "a.md": T, "b.md": T }, { "a.md": NINETY, "b.md": text })).analyse();
    expect(findings).toMatchObject([{ kind: "stale", occurrences: [{ role: "edited" }, { role, text }] }]);
  });

  test("many copies, half of them changed each in its own way, are one finding", async () => {
    const names = Array.from({ length: 60 }, (_, at) => `${at}.md`);
    const before = Object.fromEntries(names.map((name) => [name, T]));
    const after = Object.fromEntries(names.slice(30).map((name, at) => [name, T.replace("thirty", String(40 + at))]));
    expect((await stale(before, after)).map((line) => line.split(" ").length - 1)).toEqual([60]);
  });

  test("a link's target, wherever the twin's link leads to the old one", async () => {
    const linked = (target) => S.replace("settings file", `[settings file](${target})`);
    const defined = `${S.replace("settings file", "[settings file][s]")}\n\n[s]: old.md`;
    const before = {
      "a.md": linked("old.md"),
      "b/b.md": linked("../old.md"),
      "b/c.md": linked("old.md"),
      "d.md": defined,
    };
    expect(await stale(before, { "a.md": linked("new.md") })).toEqual(["stale a.md:1 b/b.md:1 d.md:1"]);
    expect(await stale(before, { "d.md": defined.replace("old", "new") })).toEqual(["stale a.md:1 b/b.md:1 d.md:1"]);
  });

  test("a command, in whichever sample and format it stands", async () => {
    const command = "agent install --channel stable --port 8080";
    const before = { "a.md": fenced("sh", command), "b.adoc": `----\n$ cd agent\n$ ${command}\n----` };
    expect(await stale(before, { "a.md": fenced("sh", command.replace("8080", "9090")) })).toEqual([
      "stale a.md:2 b.adoc:3",
    ]);
  });

  test("a whole sample, at the lines that changed", async () => {
    const after = { "a.md": SETTINGS.replace("30", "60") };
    expect(await stale({ "a.md": SETTINGS, "b.md": `${U}\n${SETTINGS}` }, after)).toEqual(["stale a.md:3 b.md:4"]);
  });

  test.each([
    ["names its subject", "Remote backups are deprecated and will be removed in the next release.", "Storage"],
    ["stands under the same heading", PREVIEW, "Backups"],
  ])("a deleted status notice that %s", async (_, notice, heading) => {
    const before = { "a.md": `# Backups\n${notice}`, "b.md": `# ${heading}\n${notice}` };
    expect(await stale(before, { "a.md": "# Backups\n" })).toEqual(["stale a.md:1 b.md:2"]);
  });

  test("a short item, only where the same list holds it", async () => {
    const page = (version) => list(U, `Node ${version}`, V);
    const before = { "a.md": page(20), "b.md": page(20), "c.md": "- Node 20" };
    expect(await stale(before, { "a.md": page(22) })).toEqual(["stale a.md:2 b.md:2"]);
  });

  test.each([
    ["sentences", [S, T, U, V], W],
    ["short items", ["Stop the agent", "Copy the files", "Check the sums", "Start the server"], "Clear the cache"],
  ])(
    "a list of %s that gained a line is stale, and a list of sentences is drift once that is the reference",
    async (what, items, added) => {
      const before = { "a.md": list(...items), "b.md": list(...items) };
      const workspace = await afterEdit(before, { "a.md": list(...items, added) });
      const warnings = async () => (await findingsOf(workspace)).filter((line) => /stale|drift/.test(line));
      expect(await warnings()).toEqual(["stale a.md:5 b.md:1-4"]);
      workspace.setReference(join(workspace.root, "a.md"), undefined);
      expect(await warnings()).toEqual(what === "short items" ? [] : ["drift a.md:1-5 b.md:1-4"]);
    },
  );

  test("a renaming that takes its heading along", async () => {
    const page = (name) => `# ${name}\nSet \`${name}\` to the number of seconds to wait for a reply.`;
    const before = { "a.md": page("timeout"), "b.md": page("timeout").replace("# timeout", "# Tuning") };
    expect(await stale(before, { "a.md": page("deadline") })).toEqual(["stale a.md:2 b.md:2"]);
  });

  test("a typo fix is a quiet hint, for verbatim twins only", async () => {
    const slip = (text) => text.replace("settings", "setings");
    const workspace = await afterEdit({ "a.md": slip(S), "b.md": slip(S), "c.md": slip(S_REWORDED) }, { "a.md": S });
    const findings = (await workspace.analyse()).findings.filter(({ kind }) => kind === "stale");
    expect(describeFindings({ findings }, workspace.root)).toEqual(["quiet stale a.md:1 b.md:1"]);
    expect(findings[0].quietReason).toBe("typo");
  });

  test("quiet, kept and baselined copies are watched, and a kept edit is quiet", async () => {
    const entries = `## \`--full\`\n${T}\n## \`--quick\`\n${T}`;
    expect(await stale({ "a.md": entries }, { "a.md": entries.replace(T, NINETY) })).toEqual(["stale a.md:2 a.md:4"]);

    const workspace = await open(folderWith(`--- a.md\n${S}\n# Backups\n${T}\n--- b.md\n${T}\n# Agent\n${S}\n`));
    await workspace.keep((await workspace.analyse()).findings[0]);
    const baseline = baselinePath(workspace.root);
    await saveBaseline(
      workspace.root,
      baseline,
      baselineOf((await workspace.analyse()).findings, workspace.documents(), ["."]),
    );
    workspace.changedOnDisk([baseline]);
    const reasons = async () => (await workspace.analyse()).findings.map(({ quietReason }) => quietReason).sort();
    expect(await reasons()).toEqual(["baselined", "kept"]);

    workspace.setReference(join(workspace.root, "a.md"), `${S}\n# Backups\n${T}\n`);
    workspace.setBuffer(join(workspace.root, "a.md"), `${NEGATED}\n# Backups\n${NINETY}\n`);
    expect((await findingsOf(workspace)).sort()).toEqual(["stale a.md:1 b.md:3", "stale a.md:3 b.md:1"]);
    await workspace.keep((await workspace.analyse()).findings[0]);
    expect(await reasons()).toEqual(["kept", undefined]);
  });
});

describe("what raises nothing", () => {
  const two = { "a.md": `${S}\n${T}\n${U}`, "b.md": `${S}\n${T}\n${U}` };
  const tool = (heading, name) => `## ${heading}\nSet the path of the ${name} that is used for each target.\n`;
  const joined = "The agent copies the files and the server checks their sums.";
  test.each([
    ["a rewording", two, { "a.md": `${S_REWORDED}\n${T}\n${U}` }],
    [
      "names added to a sentence whose twin shares only a part",
      {
        "a.md": "Pane handles provide focus methods that work across all the widgets within the pane.",
        "b.md": "Heron provides a `PaneHandle` that implements methods for working with the widgets within the pane.",
      },
      { "a.md": "Pane handles provide `focus` and `blur` methods that work across all the widgets within the pane." },
    ],
    ["a move", two, { "a.md": `${T}\n${U}\n${S}` }],
    ["a move to another file", { "a.md": T }, { "a.md": NINETY, "c.md": T }],
    ["an amount in other units", { "a.md": HOUR, "b.md": HOUR }, { "a.md": HOUR.replace("2 hours", "120 minutes") }],
    [
      "a sentence that gives way to another, where the twin has its own words",
      { "a.md": S, "b.md": S_REWORDED },
      { "a.md": "The agent writes each error to the log file after you start it." },
    ],
    [
      "one of a page's examples",
      { "a.md": `# First\n${SETTINGS}\n# Second\n${SETTINGS}` },
      { "a.md": `# First\n${SETTINGS}\n# Second\n${SETTINGS.replace("30", "60")}` },
    ],
    ["a deletion", two, { "a.md": `${S}\n${U}` }],
    [
      "a deleted notice that is of another feature elsewhere",
      { "a.md": `# Backups\n${PREVIEW}\n${T}`, "b.md": `# Uploads\n${PREVIEW}` },
      { "a.md": `# Backups\n${T}` },
    ],
    [
      "a notice deleted with its section",
      { "a.md": `# Backups\n${PREVIEW}`, "b.md": `# Backups\n${PREVIEW}` },
      { "a.md": `# Jobs\n${U}` },
    ],
    [
      "a notice that gives way to a link",
      { "a.md": `# Backups\n${PREVIEW}`, "b.md": `# Backups\n${PREVIEW}` },
      { "a.md": "# Backups\nSee [the other page](b.md)." },
    ],
    ["a link that is only added", two, { "a.md": two["a.md"].replace("agent", "[agent](c.md)") }],
    [
      "a sample that is only reformatted",
      { "a.md": SETTINGS, "b.md": SETTINGS },
      { "a.md": SETTINGS.replace("example.com", '"example.com" # Ours') },
    ],
    [
      "a command that anyone writes",
      { "a.md": fenced("sh", "npm run build"), "b.md": fenced("sh", "npm run build") },
      { "a.md": fenced("sh", "npm run build --watch") },
    ],
    ["a twin in a blog post", { "a.md": T, "blog/2021-04-01-backups.md": T }, { "a.md": NINETY }],
    [
      "the default of another option",
      {
        "a.md":
          "## `--wait`\nThe default is 30 seconds for each attempt.\n## `--idle`\nThe default is 30 seconds for each attempt.",
      },
      {
        "a.md":
          "## `--wait`\nThe default is 60 seconds for each attempt.\n## `--idle`\nThe default is 30 seconds for each attempt.",
      },
    ],
    ["other text in its place", two, { "a.md": `${S}\n${W}\n${U}` }],
    ["a new paragraph after it", two, { "a.md": `${two["a.md"]}\n\n${W}` }],
    ["a new page that copies it and adds a line", two, { "c.md": `${S}\n${W}\n${T}\n${U}` }],
    ["an edit to all copies", two, { "a.md": `${S}\n${NINETY}\n${U}`, "b.md": `${S}\n${NINETY}\n${U}` }],
    [
      "an edit to all copies, each in its own words",
      { "a.md": S, "b.md": S_REWORDED },
      { "a.md": NEGATED, "b.md": S_REWORDED.replace("restart", "do not restart") },
    ],
    ["a sentence split in two", { "a.md": joined, "b.md": joined }, { "a.md": joined.replace(" and the", ". The") }],
    ["a copy that catches up", { "a.md": list(S, T, U), "b.md": list(S, T, U, V) }, { "a.md": list(S, T, U, V) }],
    [
      "a corrected paste",
      { "a.md": tool("runner", "runner") + tool("linker", "runner") },
      { "a.md": tool("runner", "runner") + tool("linker", "linker") },
    ],
    [
      "a twin in a separate version",
      { ".sayonce.json": '{"separate":["v*"]}', "v1/a.md": T, "v2/a.md": T },
      { "v2/a.md": NINETY },
    ],
  ])("%s", async (_, before, after) => {
    expect(await stale(before, after)).toEqual([]);
  });
});

test("findings follow from the text and the references, whatever came before", async () => {
  const page = fc.array(fc.constantFrom(S, S_REWORDED, NEGATED, T, NINETY, U, V, W), { maxLength: 6 });
  const change = fc.record({ name: fc.constantFrom("a.md", "b.md", "c.md"), text: page, reference: page });
  const root = folderWith("");
  const apply = (workspace, { name, text, reference }) => {
    workspace.setBuffer(join(root, name), list(...text));
    workspace.setReference(join(root, name), list(...reference));
  };
  const [live, latest, kinds] = [await open(root, { threads: 0 }), new Map(), new Set()];
  for (const [step, one] of fc.sample(change, { seed: 7, numRuns: 40 }).entries()) {
    apply(live, one);
    latest.set(one.name, one);
    const { findings } = await live.analyse();
    if (step % 4 > 0) continue;
    const fresh = await open(root, { threads: 0 });
    for (const each of [...latest.values()].reverse()) apply(fresh, each);
    expect(findings).toEqual((await fresh.analyse()).findings);
    for (const { kind } of findings) kinds.add(kind);
  }
  expect(kinds).toContain("stale");
});
