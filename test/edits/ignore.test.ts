import { expect, test } from "vitest";
import { ignored, ignoredFile, S, T, U } from "./fixes";

const [NEXT, PREVIOUS, FILE] = ["ignore-next", "ignore-previous", "disable-file"].map((name) => `sayonce-${name}`);
const DOCUSAURUS = { "docusaurus.config.js": "export default {};" };

test.each([
  ["a.md", `${U}\r\n\r\n${S}`, `${U}\r\n\r\n<!-- ${NEXT} -->\r\n${S}`],
  ["a.md", `\uFEFF${S}`, `\uFEFF<!-- ${NEXT} -->\n${S}`],
  ["a.md", `1. ${U}\n2. ${S}`, `1. ${U}\n2. <!-- ${NEXT} -->\n   ${S}`],
  ["a.md", `> ${S}`, `> <!-- ${NEXT} -->\n> ${S}`],
  ["a.md", `| Step |\n| - |\n| ${S} |`, `| Step |\n| - |\n| <!-- ${NEXT} --> ${S} |`],
  ["a.md", `Step | When\n--- | ---\n${S} | Now`, `Step | When\n--- | ---\n${S} <!-- ${PREVIOUS} --> | Now`],
  ["a.md", `[^1]: ${S}`, `[^1]: ${S} <!-- ${PREVIOUS} -->`],
  ["a.md", `Restarts\n: ${S}`, `Restarts\n: ${S} <!-- ${PREVIOUS} -->`],
  ["a.md", `> [!NOTE]\n> ${S}`, `> [!NOTE]\n> ${S} <!-- ${PREVIOUS} -->`],
  ["a.md", `## Jobs {/*jobs*/}\n\n${U}\n\n${S}`, `## Jobs {/*jobs*/}\n\n${U}\n\n{/* ${NEXT} */}\n${S}`],
  ["a.mdx", `${U}\n\n<Box>\n  ${S}\n</Box>`, `${U}\n\n<Box>\n  {/* ${NEXT} */}\n  ${S}\n</Box>`],
  ["a.mdx", `# Jobs\n\n${S}\n`, `# Jobs\n\n${S}\n{/* ${PREVIOUS} */}\n`],
  ["a.rst", `- ${U}\n- ${S}`, `- ${U}\n- .. ${NEXT}\n\n  ${S}`],
  ["a.rst", `.. versionadded:: 1.0\n   ${S}\n`, `.. versionadded:: 1.0\n   ${S}\n\n   .. ${PREVIOUS}\n`],
  ["a.rst", `.. note:: ${S}\n`, `.. note:: ${S}\n\n   .. ${PREVIOUS}\n`],
  ["a.rst", `.. _plan:\n\n.. figure:: a.png\n\n   ${S}\n`, `.. ${NEXT}\n\n.. _plan:\n\n.. figure:: a.png\n\n   ${S}\n`],
  ["a.rst", `.. [1] ${S}\n.. [2] ${T}\n`, `.. [1] ${S}\n\n   .. ${PREVIOUS}\n\n.. [2] ${T}\n`],
  ["a.rst", `Jobs\n   ${U}\n${S}\n   ${T}\n`, `Jobs\n   ${U}\n${S}\n   .. ${PREVIOUS}\n\n   ${T}\n`],
  ["a.rst", `:param job: ${S}\n`, "withheld: noPlace"],
  ["a.adoc", `* ${U}\n* ${S}`, `* ${U}\n// ${NEXT}\n* ${S}`],
  ["a.adoc", `. ${U}\n\n. ${S}\n\n. ${T}`, `. ${U}\n\n. ${S}\n// ${PREVIOUS}\n\n. ${T}`],
  ["a.adoc", `[verse]\n____\n${T}\n\n${S}\n____`, "withheld: noPlace"],
  ["a.adoc", `[verse]\n____\n${T}\n____\n\n${S}`, `[verse]\n____\n${T}\n____\n\n// ${NEXT}\n${S}`],
  ["a.txt", S, undefined],
])("here in %s: %j", (name, before, after) => expect(ignored({ [name]: before })).toBe(after));

test("a passage of several items gets one pair of directives", () => {
  expect(ignored({ "a.md": `- «${S}\n- ${T}\n- ${U}» Wait.\n- Go on.` })).toBe(
    `- <!-- sayonce-disable -->\n  ${S}\n- ${T}\n- ${U} Wait. <!-- sayonce-enable -->\n- Go on.`,
  );
});

test.each([
  [DOCUSAURUS, `{/* ${NEXT} */}`],
  [{ "docusaurus.config.js": "export default { markdown: { format: 'detect' } };" }, `<!-- ${NEXT} -->`],
  [{ ...DOCUSAURUS, "package.json": '{ "dependencies": { "@docusaurus/core": "^2.4.0" } }' }, `<!-- ${NEXT} -->`],
])("a .md page of Docusaurus gets the comment that compiles: %j", (site, comment) => {
  expect(ignored({ "docs/a.md": `${U}\n\n${S}`, ...site })).toBe(`${U}\n\n${comment}\n${S}`);
});

test("a .md page gets MDX's comment where most of the others have one", () => {
  const others = { "b.md": "## B {/*b*/}", "c.md": "## C {/*c*/}" };
  expect(ignored({ "a.md": `${U}\n\n${S}`, ...others })).toBe(`${U}\n\n{/* ${NEXT} */}\n${S}`);
});

test("an item on a Jekyll site stays tight", () => {
  expect(ignored({ "a.md": `- ${S}`, "_config.yml": "" })).toBe(`- ${S} <!-- ${PREVIOUS} -->`);
});

test.each([
  ["a.md", {}, `---\ntitle: A\n---\n\n${S}`, `---\ntitle: A\n---\n\n<!-- ${FILE} -->\n\n${S}`],
  ["docs/a.md", { "mkdocs.yml": "" }, `# Jobs\n\n${S}`, `# Jobs\n\n<!-- ${FILE} -->\n\n${S}`],
  ["docs/a.md", { "mkdocs.yml": "" }, `Jobs\n====\n\n${S}\n`, `Jobs\n====\n\n<!-- ${FILE} -->\n\n${S}\n`],
  ["docs/a.md", DOCUSAURUS, `# Jobs\n\n${S}\n`, `# Jobs\n\n${S}\n\n{/* ${FILE} */}\n`],
  ...['{\n"title": "A"\n}', "% A", "Title: A"].map((top) => [
    "a.md",
    {},
    `${top}\n\n${S}\n`,
    `${top}\n\n${S}\n\n<!-- ${FILE} -->\n`,
  ]),
  ["a.adoc", {}, `---\na: b\n---\n= A\n\n${S}\n`, `---\na: b\n---\n// ${FILE}\n= A\n\n${S}\n`],
  ["a.rst", {}, `Jobs\n====\n\n${S}`, `.. ${FILE}\n\nJobs\n====\n\n${S}`],
  ["a.adoc", {}, `= Jobs\n\n${S}`, `// ${FILE}\n= Jobs\n\n${S}`],
])("the file %s keeps its title and its front matter: %j %j", (name, site, before, after) => {
  expect(ignoredFile({ [name]: before, ...site })).toBe(after);
});
