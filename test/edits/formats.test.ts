import { expect, it } from "vitest";
import { carried, ignored, ignoredFile, linked, R, reworded, S, T } from "./fixes";

const notebook = (text: string) => JSON.stringify({ cells: [{ cell_type: "markdown", source: [text] }] });

it("edits no notebook, and takes nothing from one", () => {
  const files = { "a.ipynb": notebook(S), "b.md": `# B\n\n${R}` };
  expect([reworded(files), linked(files), ignored(files)]).toEqual(["withheld: format", "withheld: format", undefined]);
  expect(reworded({ "b.md": R, "a.ipynb": notebook(S) })).toBe("withheld: format");
  expect(carried(T, { "b.md": S, "a.ipynb": notebook(S) })).toBe("withheld: format");
});

it("edits no aside, though its page can be ignored", () => {
  const files = { "a.mdx": `<Card description="${S}" />\n`, "b.mdx": `# B\n\n${R}` };
  expect([reworded(files), linked(files), ignored(files)]).toEqual(Array(3).fill("withheld: aside"));
  expect(ignoredFile(files)).toContain("sayonce-disable-file");
});

it("links within a Quarto book to its chapters, and nowhere without one", () => {
  const files = { "a.qmd": S, "b.qmd": `# B\n\n## Set up {#sec-go}\n\n${S}` };
  const book = (...chapters: string[]) => ({
    ...files,
    "_quarto.yml": `project: {type: book}\nbook: {chapters: [${chapters}]}`,
  });
  expect(linked(book("a.qmd", "b.qmd"))).toBe("See [Set up](b.qmd#sec-go).");
  expect([linked(book("a.qmd")), linked(files)]).toEqual(["withheld: noAddress", "withheld: noAddress"]);
});

it("writes nothing that Pandoc would take for markup, and moves no code that runs", () => {
  expect(reworded({ "a.qmd": S, "b.md": R.replace("agent", "agent of @me") })).toContain("\\@me");
  expect(reworded({ "a.qmd": S, "b.qmd": R.replace("agent", "agent `r name`") })).toBe("withheld: foreign");
});

it("writes no comment in Markdoc, which would show it", () => {
  expect([ignored({ "a.mdoc": S }), reworded({ "a.mdoc": S, "b.mdoc": R })]).toEqual([undefined, R]);
});

it("links within a vault as Obsidian does, and moves no link to a note's own heading", () => {
  const vault = { ".obsidian/app.json": "{}", "a.md": S };
  expect(linked({ ...vault, "ops/My note.md": `## Set up\n\n${S}` })).toBe("See [[ops/My note#Set up|Set up]].");
  expect(reworded({ ...vault, "b.md": R.replace("agent", "[[#Linux|agent]]") })).toBe(R);
});

it("stays inside a conditional of one line", () => {
  const files = { "a.adoc": `ifdef::cloud[${S}]\n`, "b.adoc": R };
  expect(reworded(files)).toBe(`ifdef::cloud[${R}]\n`);
  expect(ignored(files)).toBe(`// sayonce-ignore-next\n${files["a.adoc"]}`);
});

it("strikes words out only where the format can", () => {
  const struck = S.replace("after", "~~after~~ before");
  expect(carried(S, { "a.md": struck, "b.rst": S })).toMatch(/^withheld/);
  expect(reworded({ "a.md": R, "b.md": struck })).toBe(struck);
});
