import fc from "fast-check";
import { expect, it } from "vitest";
import { byKind } from "../../server/src/rules";
import schema from "../../schemas/sayonce.schema.json";
import {
  DEFAULT_CONFIGURATION,
  ignoresPhrase,
  loadConfiguration,
  parseConfiguration,
  zoneOf,
} from "../../server/src/io/configuration";
import { folderWith } from "./folder";

/** Each problem, as the text that it points at and its message. */
function problemsOf(text: string) {
  return parseConfiguration(text).problems.map(({ range: { start, end }, message }) => [
    text.split("\n")[start.line].slice(start.character, end.character),
    message,
  ]);
}

it("reads every key, with comments and trailing commas", () => {
  const settings = {
    include: ["a"],
    exclude: ["b"],
    sensitivity: "high",
    threshold: 0,
    minimumWords: 3,
    ignorePhrases: ["c"],
    separate: ["d/*"],
  };
  const text = `// Ours\n${JSON.stringify({ $schema: "x", ...settings, severity: { exact: "off" } }).replace(/}$/, ",}")}`;
  expect(parseConfiguration(text)).toEqual({
    configuration: { ...settings, severity: { ...DEFAULT_CONFIGURATION.severity, exact: "off" } },
    problems: [],
  });
});

it.each([
  ['{\n  "exlude": []\n}', '"exlude"', 'Unknown key "exlude". Did you mean "exclude"?'],
  ['{ "ignore": [] }', '"ignore"', 'Unknown key "ignore". Did you mean "ignorePhrases"?'],
  ['{ "severity": { "exakt": "off" } }', '"exakt"', 'Unknown key "exakt". Did you mean "exact"?'],
  [
    '{ "severity": { "drift": "warn" } }',
    '"warn"',
    expect.stringMatching(/^"severity.drift" must be one of.*mean "warning"/),
  ],
  ['{ "minimumWords": "6" }', '"6"', '"minimumWords" must be a whole number, 1 or more.'],
  ['{ "threshold": 80 }', "80", '"threshold" must be a number from 0 to 1.'],
  ['{ "include": "docs" }', '"docs"', '"include" must be a list of globs, in square brackets.'],
  ['{ "exclude": ["../a"] }', '"../a"', 'Each entry of "exclude" must be relative to this folder, and inside it.'],
  ['{ "exclude": [], "exclude": [] }', '"exclude"', '"exclude" is given twice.'],
  ["[]", "[]", "The configuration must be an object, in braces."],
  ['{ "include": [] "exclude": [] }', '"exclude"', "This is not valid JSON: comma expected."],
])("points at the fault in %j, and keeps the default", (text, place, message) => {
  expect(problemsOf(text)).toEqual([[place, message]]);
  expect(parseConfiguration(text).configuration).toEqual(DEFAULT_CONFIGURATION);
});

it("never throws, nor gives globs that do", () => {
  const glob = fc.string({ unit: fc.constantFrom(..."a/*?[]{}(),\\!.+^$|-") });
  const text = fc.oneof(
    fc.json(),
    fc.string(),
    glob.map((entry) => JSON.stringify({ separate: [entry], ignorePhrases: [entry] })),
  );
  const property = fc.property(text, (json) => {
    const { configuration } = parseConfiguration(json);
    expect([undefined, "a"]).toContain(zoneOf(configuration, "a/b.md"));
    expect(ignoresPhrase(configuration, "Other words")).toBe(false);
  });
  fc.assert(property, { seed: 6, numRuns: 1000, examples: [["[".repeat(100_000)]] });
});

it("applies the valid keys beside a fault, and keeps the earlier values of the others", () => {
  const earlier = { ...DEFAULT_CONFIGURATION, exclude: ["a"], minimumWords: 9 };
  const text = '{ "exlude": ["a"], "minimumWords": 3 }';
  expect(parseConfiguration(text, earlier).configuration).toEqual({ ...earlier, minimumWords: 3 });
  expect(parseConfiguration("{}", earlier).configuration).toEqual(DEFAULT_CONFIGURATION);
});

it("loads a root's file in any encoding, and has defaults without one", async () => {
  const root = folderWith({ ".sayonce.json": Buffer.from('\uFEFF{ "minimumWords": 9 }', "utf16le") });
  expect((await loadConfiguration(root)).configuration.minimumWords).toBe(9);
  expect(await loadConfiguration(folderWith({}))).toEqual({ configuration: DEFAULT_CONFIGURATION, problems: [] });
  expect((await loadConfiguration(folderWith({ ".sayonce.json/a": "" }))).problems).toHaveLength(1);
});

it("has a schema with a severity for each rule", () => {
  const allOf = [{ $ref: "#/definitions/severity" }];
  expect(schema.properties.severity.properties).toEqual(
    byKind(({ meaning, severity }) => ({ description: `${meaning}.`, allOf, default: severity })),
  );
});

it("has a schema with the same keys, defaults and choices", () => {
  const { severity, sensitivity, ...others } = schema.properties;
  const defaultsOf = (properties: object) =>
    Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, value.default]));
  expect({ ...defaultsOf({ ...others, sensitivity }), severity: defaultsOf(severity.properties) }).toEqual(
    DEFAULT_CONFIGURATION,
  );
  const choices = [
    ...sensitivity.enum.map((value) => ({ sensitivity: value })),
    ...schema.definitions.severity.enum.map((value) => ({ severity: { exact: value } })),
  ];
  expect(choices.flatMap((choice) => problemsOf(JSON.stringify(choice)))).toEqual([]);
});

it("names the separate folder that holds a file", () => {
  const configuration = { ...DEFAULT_CONFIGURATION, separate: ["/docs", "versions/*", "old/**"] };
  const files = ["docs/a/b.md", "versions/1/a/b.md", "versions/2/b.md", "versions/b.md", "a/docs/b.md", "old/a/b.md"];
  expect(files.map((file) => zoneOf(configuration, file))).toEqual([
    "docs",
    "versions/1",
    "versions/2",
    undefined,
    undefined,
    "old",
  ]);
});

it("matches phrases as whole words, whatever their case, quotes and backticks", () => {
  const configuration = { ...DEFAULT_CONFIGURATION, ignorePhrases: ["Don’t run npm", "C++ (beta).", "無断転載"] };
  const sentences = [
    "So don't run `NPM` here.",
    "Use C++ (beta) now.",
    "本書の無断転載を禁じます。",
    "Don't run npmx.",
  ];
  expect(sentences.map((text) => ignoresPhrase(configuration, text))).toEqual([true, true, true, false]);
});
