import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { sharedIn } from "../../server/src/report/sections/phrases";
import { shownRow } from "../../server/src/report/sections/shown";
import { folderWith, open, write } from "../support/docs";
import { JOBS, KEPT, ONLY_A, ONLY_B, PAGE_A, PAGE_B, RESTART, RESTART_REWORDED, SALT } from "../support/sections";

const BOTH = `--- a.md\n${PAGE_A}--- b.md\n${PAGE_B}`;
const GUIDE = `--- guide/a.md
# Backup retention

${KEPT} The retention of a backup is set for each plan. A longer retention needs more storage.
`;
const SUBJECT = `${GUIDE}--- admin/b.md
# Retention of backups

Ask an administrator to change the retention. Storage is billed for as long as the retention lasts. ${KEPT}
`;
const analyse = async (fixture, options?) => (await open(folderWith(fixture))).analyse(options);
const named = (pairs) =>
  pairs.map(({ sides }) =>
    sides.map(({ file, scope, title }) => `${basename(file)} ${scope} ${title}`.trim()).join(", "),
  );
const rowsIn = ({ rows }) => rows.map((row) => [row.relation, row.a?.text, row.b?.text]);

describe("pairs of sections", () => {
  test("are found in any order and wording, as tight as their matches, with their findings", async () => {
    const { sections, findings } = await analyse(BOTH);
    expect(named(sections)).toEqual(["a.md section Running, b.md section Operations"]);
    expect(sharedIn(sections[0].sides[0])).toBe("4 of the 5 statements here are also there");
    expect(sections[0].sides[1]).toMatchObject({
      statements: 6,
      same: 4,
      range: { start: { line: 2 }, end: { line: 20 } },
    });
    expect(sections[0].findings).toEqual(findings.filter(({ quiet }) => !quiet));
  });

  test("are whole pages where the matches are spread over them", async () => {
    const [agent, backups] = [`## Agent\n\n${RESTART} ${JOBS}\n`, `## Backups\n\n${KEPT} ${ONLY_A}\n`];
    const { sections } = await analyse(`--- a.md\n${agent}\n${backups}--- b.md\n${backups}\n${agent}`);
    expect(named(sections)).toEqual(["a.md page, b.md page"]);
  });

  test("may be in one page, and a side may be an opening", async () => {
    const text = [RESTART, KEPT, JOBS].join(" ");
    const { sections } = await analyse(
      `--- a.md\n# Guide\n\n${text}\n\n## Else\n\n${ONLY_A}\n\n## Again\n\n${text} ${ONLY_B}`,
    );
    expect(named(sections)).toEqual(["a.md opening Guide, a.md section Again"]);
  });

  test("count what disagrees", async () => {
    const text = [RESTART, JOBS, KEPT, SALT].join(" ");
    const { sections } = await analyse(`--- a.md\n${text}\n--- b.md\n${text.replace("thirty", "ninety")}`);
    expect(sharedIn(sections[0].sides[0])).toBe("3 of the 4 statements here are also there; 1 disagrees");
  });

  test("may share a single statement, if they have one subject", async () => {
    const alike = await analyse(SUBJECT);
    expect(alike.sections.map(({ sides }) => sharedIn(sides[0]))).toEqual(["1 of the 3 statements here is also there"]);
    const unlike = await analyse(`${GUIDE}--- admin/b.md\n# Billing\n\n${ONLY_B} ${SALT} ${KEPT}\n`);
    expect([unlike.sections, unlike.findings.filter(({ quiet }) => !quiet).length]).toEqual([[], 1]);
  });

  test("are not entries side by side that each go on about their own subject", async () => {
    const shared = [RESTART, KEPT, JOBS].join(" ");
    const tape = "A tape must be rewound before it leaves the library. Label each tape. Tapes wear out in a decade.";
    const bucket = "Each bucket belongs to one region. Name a bucket in lower case. An empty bucket costs nothing.";
    const { sections, findings } = await analyse(
      `--- stores/a.md\n# Tape\n\n${shared} ${tape}\n--- stores/b.md\n# Bucket\n\n${shared} ${bucket}\n`,
    );
    expect([sections, findings.filter(({ quiet }) => !quiet).length]).toEqual([[], 1]);
  });

  test("are not lists of links", async () => {
    const listed = (item) => [RESTART, KEPT, JOBS].map((text) => `- ${item(text)}\n`).join("");
    const inBoth = (list) => analyse(`--- a.md\n${list}--- b.md\n${list}`);
    const linked = await inBoth(listed((text) => `[${text}](c.md)`));
    expect([linked.findings.length, linked.sectionsAmong(linked.findings)]).toEqual([1, []]);
    expect((await inBoth(listed((text) => text))).sections).toHaveLength(1);
  });

  test("name each of three copies, with no pair that adds nothing", async () => {
    const text = [RESTART, KEPT, JOBS].join(" ");
    const fixture = ["a", "b", "c"].map((name) => `--- ${name}.md\n${text}\n`).join("");
    expect(named((await analyse(fixture)).sections)).toEqual(["a.md page, b.md page", "a.md page, c.md page"]);
    expect(named((await analyse(fixture, { focus: ["c.md"] })).sections)).toEqual([
      "a.md page, c.md page",
      "b.md page, c.md page",
    ]);
  });

  test("count kept findings, and go when all are kept", async () => {
    const workspace = await open(folderWith(BOTH));
    const [first, ...others] = (await workspace.analyse()).sections[0].findings;
    for (const finding of others) await workspace.keep(finding);
    expect((await workspace.analyse()).sections).toMatchObject([
      { sides: [{ same: 4 }, {}], findings: [{ id: first.id }] },
    ]);
    await workspace.keep(first);
    const analysis = await workspace.analyse();
    expect([analysis.sections.length, analysis.sectionsAmong(analysis.findings).length]).toEqual([0, 1]);
  });

  test("never cross from one zone to another", async () => {
    const fixture = `--- .sayonce.json\n{ "separate": ["v1", "v2"] }\n--- v1/a.md\n${PAGE_A}--- v2/b.md\n${PAGE_B}`;
    expect((await analyse(fixture)).sections).toEqual([]);
  });

  test("are those of their own analysis after a later edit", async () => {
    const workspace = await open(folderWith(SUBJECT));
    const earlier = await workspace.analyse();
    for (const name of ["guide/a.md", "admin/b.md"]) workspace.setBuffer(join(workspace.root, name), "Gone.");
    expect([(await workspace.analyse()).sections, named(earlier.sections).length]).toEqual([[], 1]);
  });
});

describe("two sections side by side", () => {
  test("have their matches aligned, and each lone piece after its neighbour", async () => {
    const analysis = await analyse(BOTH);
    expect(rowsIn(analysis.sideBySide(...analysis.sections[0].sides))).toEqual([
      [undefined, "Running", "Operations"],
      ["same", RESTART, RESTART_REWORDED],
      [undefined, undefined, ONLY_B],
      [undefined, undefined, "agent restart"],
      [undefined, undefined, "Tickets are answered within one working day."],
      ["same", KEPT, KEPT],
      [undefined, ONLY_A, undefined],
      ["same", JOBS, JOBS],
      ["same", SALT, SALT],
    ]);
  });

  test("show an image, and a link that only one side has", async () => {
    const root = folderWith(
      `--- a.md\n${KEPT.replace("Backups", "[Backups](b.md)")}\n\n![Chart](chart.png)\n--- b.md\n${KEPT}`,
    );
    const sides = ["a.md", "b.md"].map((name) => ({ file: join(root, name), scope: "page", title: "", nth: 0 }));
    expect((await (await open(root)).analyse()).sideBySide(...sides).rows.map(shownRow)).toMatchObject([
      { relation: "same", a: { hasOwnLink: true }, b: { hasOwnLink: undefined } },
      { a: { isOwn: undefined, stretches: ["![Chart](chart.png)"] } },
    ]);
  });

  test.each([
    ["a.rst", `Title\r\n=====\r\n\r\n${KEPT}\r\n\r\n.. code-block:: sh\r\n\r\n   one\r\n     two\r\n`],
    ["a.adoc", `== Title\n\n${KEPT}\n\n[source,sh]\n----\none\n  two\n----\n`],
  ])("show each piece of %s once", async (name, source) => {
    const root = folderWith(`--- b.md\n# Title\n\n${KEPT}`);
    const sides = [write(root, name, source), join(root, "b.md")].map((file) => ({
      file,
      scope: "section",
      title: "Title",
      nth: 0,
    }));
    expect(rowsIn((await (await open(root)).analyse()).sideBySide(...sides))).toEqual([
      [undefined, "Title", "Title"],
      ["same", KEPT, KEPT],
      [undefined, "one\n  two", undefined],
    ]);
  });

  test("match more at a closer look, but nothing that a writer has labelled apart", async () => {
    const fixture = `--- a.md\n# One\n\n${KEPT} ${RESTART}\n--- b.md\n# Two\n\n${RESTART_REWORDED} ${KEPT.replace("thirty", "ninety")}`;
    const workspace = await open(folderWith(`--- .sayonce.json\n{ "minimumWords": 20 }\n${fixture}`));
    const sides = ["a.md", "b.md"].map((name) => ({
      file: join(workspace.root, name),
      scope: "page",
      title: "",
      nth: 0,
    }));
    const found = async () => (await workspace.analyse()).sideBySide(...sides);
    const relations = ({ rows }) => rows.flatMap(({ relation }) => relation ?? []);
    expect(relations(await found())).toEqual([]);
    const closer = await workspace.lookCloser(await found());
    expect(relations(closer)).toEqual(["conflict", "same"]);
    expect(shownRow(closer.rows[1]).a.stretches[1]).toBe("thirty");
    await workspace.label([{ a: RESTART, b: RESTART_REWORDED, label: "not-same" }]);
    expect(relations(await workspace.lookCloser(await found()))).toEqual(["conflict"]);
  });
});
