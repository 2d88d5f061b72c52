import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { DiagnosticSeverity, FileChangeType } from "vscode-languageserver/node";
import { S, S_REWORDED, T, U, V } from "../support/docs";
import { commit, git, repositoryWith } from "../support/git";
import { type Editor, eventually, startEditor } from "./editor";

const NINETY = T.replace("thirty", "ninety");
const PLAIN = { textDocument: { hover: { contentFormat: ["markdown"] } } };
const codes = (editor: Editor, name: string) => editor.diagnostics(name)?.map(({ code }) => code);
const warning = (editor: Editor, name: string) =>
  editor.diagnostics(name)!.find(({ code }) => code === "stale" || code === "drift");

async function afterEdit(files, old, text, options = {}) {
  const editor = await startEditor(files, options);
  await editor.open("a.md");
  editor.replace("a.md", old, text);
  await eventually(() => codes(editor, "a.md")).toContain("stale");
  return editor;
}

/** What the files would hold after the fix. */
function applied(editor: Editor, { edit }, names: string[]) {
  return names.map((name) => {
    const { edits } = edit.documentChanges.find(({ textDocument }) => textDocument?.uri === editor.uri(name));
    return TextDocument.applyEdits(TextDocument.create("", "", 0, editor.read(name)), edits);
  });
}

describe("a stale copy", () => {
  test("shows on the edit and on each twin, old beside new", async () => {
    const editor = await afterEdit({ "a.md": T, "b.md": T, "c.md": T }, "thirty", "ninety", { capabilities: PLAIN });
    expect(warning(editor, "a.md")).toMatchObject({
      message: "2 other places still say the old thing.",
      severity: DiagnosticSeverity.Warning,
      relatedInformation: [{ location: editor.locationOf("b.md", T) }, { location: editor.locationOf("c.md", T) }],
    });
    expect(await editor.hover("a.md", "kept")).toMatch(
      /Was: .*\*thirty\*.*\n\nNow: .*\*ninety\*[^]*b\.md:1.* still says/,
    );
    await editor.open("b.md");
    expect(warning(editor, "b.md")!.message).toBe("Still says the old thing: a.md:1 has changed.");
    expect(await editor.hover("b.md", "kept")).toMatch(/Here: .*\*thirty\*.*\n\n.*a\.md:1.* now says: .*\*ninety\*/);
  });

  test("is carried to verbatim twins for a preview, and their markup stays", async () => {
    const linked = `> [Backups](x.md) are kept\r\n> for thirty days and then removed.\r\n`;
    const editor = await afterEdit({ "a.md": T, "b.md": linked, "c.rst": `*${T}*` }, "thirty", "ninety");
    const [carry] = await editor.fixes("a.md", "kept");
    expect(carry.title).toBe("Make the same change in 2 verbatim twins");
    expect(Object.values(carry.edit!.changeAnnotations!)).toMatchObject([{}, { needsConfirmation: true }]);
    expect(carry.edit!.documentChanges![0].edits[0].annotationId).toBe("preview");
    expect(applied(editor, carry, ["b.md", "c.rst"])).toEqual([linked.replace("thirty", "ninety"), `*${NINETY}*`]);
  });

  test("offers to open the reworded twins, and can be dismissed", async () => {
    const editor = await afterEdit({ "a.md": S, "b.md": S, "c.md": S_REWORDED }, "Restart the", "Do not restart the");
    const fixes = await editor.fixes("a.md", "agent");
    expect(applied(editor, fixes[0], ["b.md"])).toEqual([editor.text("a.md")]);
    expect(fixes.slice(1, 3).map(({ title }) => title)).toEqual(["Open c.md:1", "Compare with c.md:1"]);
    await editor.fix("a.md", "agent", "Dismiss");
    await eventually(() => codes(editor, "a.md")).toEqual([]);
  });

  test("that lacks a new item gets it", async () => {
    const files = { "a.md": `- ${S}\n- ${T}\n- ${U}\n`, "b.md": `1. ${S}\r\n2. ${T}\r\n3. ${U}\r\n` };
    const editor = await afterEdit(files, U, `${U}\n- ${V}`);
    await editor.open("b.md");
    expect(warning(editor, "b.md")).toMatchObject({
      message: "Lacks what a.md:4 has just gained.",
      range: editor.rangeOf("b.md", U),
    });
    expect(await editor.fix("b.md", U, "Make the same change here")).toBe(`${files["b.md"]}4. ${V}\r\n`);
  });

  test.each([
    ["a command", "```sh\nagent install --channel stable --port 8080\n```\n", "8080", "9090"],
    ["a link", S.replace("settings file", "[settings file](https://example.com/old)"), "/old", "/new"],
  ])("of %s is carried to its twin, and can be dismissed", async (_, page, old, text) => {
    const editor = await afterEdit({ "a.md": page, "b.md": page }, old, text);
    expect(await editor.hover("a.md", "agent")).toMatch(/Was: [^]*Now: [^]*still says/);
    const [carry] = await editor.fixes("a.md", "agent");
    expect(applied(editor, carry, ["b.md"])).toEqual([editor.text("a.md")]);
    await editor.fix("a.md", "agent", "Dismiss");
    await eventually(() => codes(editor, "a.md")).not.toContain("stale");
  });

  test("of a deleted notice is marked beside where that stood", async () => {
    const notice = "Remote backups are deprecated and will be removed in the next release.";
    const editor = await afterEdit({ "a.md": `${notice} ${U}`, "b.md": notice }, `${notice} `, "");
    expect(warning(editor, "a.md")).toMatchObject({
      message: "1 other place still has the notice that was deleted here.",
      range: editor.rangeOf("a.md", U),
    });
    expect(await editor.hover("a.md", "scheduler")).toContain("Deleted: Remote");
  });

  test("is a hint where only a typo was corrected", async () => {
    const slip = S.replace("settings", "setings");
    const editor = await afterEdit({ "a.md": slip, "b.md": slip }, "setings", "settings");
    await editor.open("b.md");
    expect(warning(editor, "b.md")!.severity).toBe(DiagnosticSeverity.Hint);
    expect(await editor.fix("b.md", "agent", "Correct the typo")).toBe(S);
  });
});

describe("the reference", () => {
  const repository = () => repositoryWith(`--- a.md\n${U}\n${T}\n${V}\n--- b.md\n${U}\n${T}\n${V}\n`);
  const edited = { "a.md": `${U}\n${NINETY}\n${V}\n` };

  test("is HEAD, also for a file that is not open, and a commit turns stale into drift", async () => {
    const editor = await startEditor(edited, { root: repository() });
    await editor.open("b.md");
    expect(warning(editor, "b.md")!.code).toBe("stale");
    commit(editor.root);
    await eventually(() => warning(editor, "b.md")).toMatchObject({
      code: "drift",
      message: "Has drifted apart from the copy at a.md:2.",
      range: editor.rangeOf("b.md", T),
    });
    expect(await editor.hover("b.md", "kept")).toMatch(/Drifted copy[^]*<ins>thirty<[^]*<ins>ninety</);

    editor.writeAndAnnounce({ "a.md": `${U}\n${T}\n${V}\n` });
    await eventually(() => codes(editor, "b.md")).toEqual(["exact"]);
  });

  test.each([true, false])(
    "outlasts the tab, and the renaming of the file and its folder (git: %s)",
    async (trusted) => {
      const editor = await startEditor({}, { root: repositoryWith(`--- docs/a.md\n${T}\n--- b.md\n${T}\n`), trusted });
      await editor.open("b.md");
      await editor.open("docs/a.md");
      const source = () => warning(editor, "b.md")?.relatedInformation![0].location.uri;
      editor.replace("docs/a.md", "thirty", "ninety");
      editor.writeAndAnnounce({ "docs/a.md": editor.text("docs/a.md") });
      await eventually(source).toBe(editor.uri("docs/a.md"));
      editor.close("docs/a.md");
      for (const [from, to, file] of [
        ["docs/a.md", "docs/c.md", "docs/c.md"],
        ["docs", "site", "site/c.md"],
      ]) {
        renameSync(editor.path(from), editor.path(to));
        editor.announce(FileChangeType.Deleted, from);
        editor.announce(FileChangeType.Created, to);
        await eventually(source).toBe(editor.uri(file));
      }
      await editor.open("site/c.md");
      expect([codes(editor, "site/c.md"), editor.status!.isGitOff]).toEqual([["stale"], !trusted]);
    },
  );

  test("shows a second change to a copy, after the first was carried to its twins", async () => {
    const editor = await startEditor(
      { "a.md": NINETY, "b.md": NINETY },
      { root: repositoryWith(`--- a.md\n${T}\n--- b.md\n${T}`) },
    );
    await editor.open("a.md");
    editor.replace("a.md", "ninety", "fifty");
    await eventually(() => warning(editor, "a.md")?.message).toBe(
      "b.md:1 said the same, and has been changed in another way.",
    );
    const [carry] = await editor.fixes("a.md", "kept");
    expect(applied(editor, carry, ["b.md"])).toEqual([editor.text("a.md")]);
  });

  test("follows `git reset --soft`, which changes no doc", async () => {
    const root = repository();
    const editor = await startEditor(edited, { root });
    commit(root);
    await editor.open("b.md");
    await eventually(() => warning(editor, "b.md")?.code).toBe("drift");
    git(root, "reset", "--soft", "HEAD~1");
    await eventually(() => warning(editor, "b.md")?.code).toBe("stale");
  });

  test("is the file as it was opened in a workspace that is not trusted", async () => {
    const editor = await startEditor(edited, { root: repository(), trusted: false });
    await editor.open("a.md");
    expect(warning(editor, "a.md")!.code).toBe("drift");
    editor.replace("a.md", "are hashed", "are not hashed");
    await eventually(() => codes(editor, "a.md")).toContain("stale");
  });
});

test("generated pages can be excluded, and the configuration keeps its comments", async () => {
  const page = `<!-- @generated -->\n\n${U}\n`;
  const editor = await startEditor({
    "api/a.md": page,
    "api/b.md": page,
    "c.md": S,
    ".sayonce.json": "{\n  // Ours\n}\n",
  });
  expect((await editor.open("api/a.md"))[0].message).toMatch(/2 generated pages of api/);
  await editor.fix("api/a.md", U, "Exclude 2 generated pages of api");
  await eventually(() => codes(editor, "api/a.md")).toEqual([]);
  expect(editor.read(".sayonce.json")).toContain('"api/*.md"');
  expect(editor.read(".sayonce.json")).toContain("// Ours");
});
