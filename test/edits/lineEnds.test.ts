import { expect, test } from "vitest";
import { ignored, ignoredFile, linked, R, reworded, S, T, U } from "./fixes";

const wrapped = (sentence, indent) => sentence.replace(" its", `\n${indent}its`);
const PAGES = {
  md: (text) => `---\ntitle: A\n---\n\n# Guide\n\n## Jobs {#work}\n\n${T}\n\n- ${U}\n- ${wrapped(text, "  ")}\n`,
  mdx: (text) => `# Guide\n\n## Jobs {/*work*/}\n\n${wrapped(text, "")}\n`,
  rst: (text) => `Guide\n=====\n\n.. _work:\n\nJobs\n----\n\n.. versionadded:: 2\n   ${wrapped(text, "   ")}\n`,
  adoc: (text) => `= Guide\n:idprefix:\n\n== Jobs\n\n. ${T}\n\n. ${wrapped(text, "")}\n`,
};

test.each(Object.entries(PAGES))("a .%s page that Windows saved gets the same edits", (extension, page) => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const fix of [linked, reworded, ignored, ignoredFile]) {
    const [plain, windows] = [(text) => text, saved].map((save) =>
      fix({ [`a.${extension}`]: save(page(R)), [`b.${extension}`]: save(page(S)), "index.rst": ".. toctree::" }),
    );
    expect(plain).not.toMatch(/^withheld/);
    expect(windows).toBe(saved(plain));
  }
});
