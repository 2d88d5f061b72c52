import { expect, test } from "vitest";
import { commandsIn } from "../../server/src/index/samples";
import { linesOfSample, readProse } from "../../server/src/prose";

function samplesIn(source, format) {
  return readProse(source, format).samples.map((sample) => {
    const lines = linesOfSample(source, sample);
    expect(lines.map(({ start, end }) => source.slice(start, end).replace(/\s+/g, " "))).toEqual(
      lines.map(({ text }) => text),
    );
    return [sample.next, sample.language, ...lines.map(({ text }) => text)];
  });
}

test.each([
  ["markdown", "Run it:\n\n```sh title=x\nmake  all\n\n  make test\n```\n"],
  ["markdown", "- Run it:\n  > ```sh\n  > make all\n  >\n  > make test\n  > ```\n"],
  ["restructuredtext", "Run it:\n\n.. code-block:: sh\n   :linenos:\n\n   make all\n   make test\n\nDone."],
  ["asciidoc", "Run it:\n\n[source,sh]\n----\nmake all\nmake test\n----\n"],
])("a sample in %s has its place, its language and its lines", (format, source) => {
  for (const saved of [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`])
    expect(samplesIn(saved, format)).toEqual([[1, "sh", "make all", "make test"]]);
});

test.each([
  ["markdown", "Run it:\n\n    $ make\n"],
  ["restructuredtext", "Run it::\n\n    $ make\n"],
  ["asciidoc", "Run it:\n\n $ make\n"],
  ["text", "Run it:\n\n$ make\n"],
])("a sample in %s needs no language", (format, source) => {
  expect(samplesIn(source, format)).toEqual([[1, "", "$ make"]]);
});

test.each([
  "---\ntitle: A\n---\n",
  "```\n```\n",
  "<!-- sayonce-ignore-next -->\n```\nmake\n```\n",
  "<!-- sayonce-disable-file -->\n```\nmake\n```\n",
])("%j has no sample", (source) => expect(samplesIn(source, "markdown")).toEqual([]));

test.each([
  ["sh", "# Build\nmake \\\n  all # slowly\nmake test", ["make all", "make test"]],
  ["console", "$ make all\nDone in 3 s", ["make all"]],
  ["js", "make(all)", []],
])("the commands of a sample in %s", (language, code, expected) => {
  const lines = linesOfSample(code, { start: 0, end: code.length });
  expect(commandsIn(lines, language).map(({ text }) => text)).toEqual(expected);
});

test.each([
  ["markdown", 'Read [this](a.md "A") first. Go on. See [that][B].\n\n[b]: <https://example.com/b>\n'],
  ["restructuredtext", "Read `this <a.md>`_ first. Go on. See `B`_.\n\n.. _b: https://example.com/b\n"],
  ["asciidoc", "Read link:a.md[this] first. Go on. See https://example.com/b[that].\n"],
])("each sentence in %s has its own links", (format, source) => {
  const links = readProse(source, format).sentences.map((sentence) => sentence.links);
  expect(links).toEqual([["a.md"], undefined, ["https://example.com/b"]]);
});
