import { expect, test } from "vitest";
import { compare, InputError, loadModel } from "../../server/src";
import { headlineOf, headlineOfPair } from "../../server/src/report/headline";
import { verdictOn } from "../../server/src/rules/verdict";
import { folderWith, open, S, S_REWORDED, T, U, V, W } from "../support/docs";

const model = await loadModel();

function headline({ rows }) {
  const names = { nameOf: (side) => side, placeOf: (side, row) => `in ${side}${rows[row].indexes[side]}` };
  return headlineOf(
    rows.map((row) => ({ ...row, verdict: row.explanation })),
    names,
  );
}

function marks(a: string, b: string) {
  const { explanation } = compare(model, a, b).rows[0];
  return [explanation.a, explanation.b].map((words) => words.flatMap(({ differs, text }) => (differs ? text : [])));
}

/** A model whose verifier always gives these probabilities. */
function believing(probabilities) {
  const opinion = { probabilities: { same: 0, overlap: 0, conflict: 0, parallel: 0, different: 0, ...probabilities } };
  return Object.assign(Object.create(model), { verify: () => [opinion] });
}

test("two sentences get the verdict that score gives, however unlike they are", () => {
  const { label, probabilities } = verdictOn(model, [S, V]);
  expect(compare(model, `**${S}**`, V)).toMatchObject({ label, score: probabilities.same, rows: [{ a: S, b: V }] });
});

test.each(["Run it.", "See the table below for details:", "Резервные копии хранятся тридцать дней.", `${S} ${T} ${U}`])(
  "a copy is 100%%: %s",
  (text) => {
    const comparison = compare(model, text, text.toLowerCase().replace(/\. /g, ".\n\n"));
    expect(comparison).toMatchObject({ label: "same", score: 1 });
    expect(headline(comparison)).toMatchObject({ figure: "100%", title: "Exact copy" });
  },
);

test("a number in words is that number, and another number disagrees", () => {
  expect(compare(model, T, T.replace("thirty", "30")).label).toBe("same");
  expect(compare(model, T, T.replace("thirty", "60"))).toMatchObject({ label: "conflict", score: 0 });
  expect(marks(T, T.replace("thirty", "30"))).toEqual([[], []]);
  expect(marks(T, T.replace("thirty", "60"))).toEqual([
    ["thirty", "days"],
    ["60", "days"],
  ]);
});

test("in another language only copies count, as in the findings", () => {
  const comparison = compare(model, "Резервные копии хранятся тридцать дней.", "Пароли хранятся в открытом виде.");
  expect(comparison).toMatchObject({ label: "different", score: 0 });
  expect(headline(comparison).title).toBe("Not a copy");
});

test("the figure is the chance of the label beside it", () => {
  const shown = (probabilities) => headlineOfPair(compare(believing(probabilities), S, U).rows[0].explanation);
  expect(shown({ same: 0.21, overlap: 0.7, different: 0.09 })).toEqual({ figure: "91%", title: "One says more" });
  expect(shown({ same: 0.02, different: 0.98 })).toEqual({ figure: "98%", title: "Different statements" });
  expect(shown({ same: 0.33, overlap: 0.07, parallel: 0.3, different: 0.3 })).toEqual({
    title: "Unclear, perhaps: one says more",
  });
});

test("sentences are paired in any order, and one that a text lacks stands alone", () => {
  const comparison = compare(model, `${S} ${T}`, `${T} ${U} ${S_REWORDED}`);
  expect(comparison.rows.map(({ a, b }) => [a, b])).toEqual([
    [S, S_REWORDED],
    [T, T],
    [undefined, U],
  ]);
  expect(comparison.label).toBe("overlap");
  expect(comparison.score).toBeLessThan(compare(model, `${S} ${T}`, `${T} ${S_REWORDED}`).score);
  expect(headline(comparison)).toEqual({ title: "2 sentences the same", note: "1 sentence with no counterpart." });
});

test("for a sentence against a longer text, the headline is where it is said", () => {
  const page = `${T.replace("thirty", "sixty")} ${U} ${T} ${S_REWORDED}`;
  expect(headline(compare(model, T, page))).toMatchObject({ figure: "100%", title: "Said word for word in b2" });
  expect(headline(compare(model, page, S)).title).toBe("Said in other words in a3");
  expect(headline(compare(model, W, page)).title).toBe("Not said in b");
});

test("a sentence that the other text splits in two is the same", () => {
  const whole = "The agent reads its settings file at start-up, and it writes every error to the system log.";
  const halves = "The agent reads its settings file at start-up. It writes every error to the system log.";
  expect(compare(model, whole, halves)).toMatchObject({ label: "same", rows: [{ a: whole, b: halves }] });
});

test("only the words that matter are marked, and unrelated words are not aligned", () => {
  expect(marks("Each backup is kept for a month.", "Each of the backups is kept for a month.")).toEqual([[], []]);
  expect(marks(S, S.replace("settings", "licence"))).toEqual([["settings"], ["licence"]]);
  const [heavy] = marks(
    "Old snapshots get deleted automatically after `retention` expires.",
    "The service purges stale snapshots by itself once their time is up.",
  );
  expect(heavy).toEqual(["`retention`"]);
  expect(marks(S, V)).toEqual([[], []]);
  const partners = (a, b) => {
    const { explanation } = compare(model, a, b).rows[0];
    return explanation.a.flatMap((word) =>
      word.hasPartner ? `${word.text} ${explanation.b[word.alignedWith].text}` : [],
    );
  };
  expect(partners(S, V)).toEqual([]);
  expect(partners(T, T.replace("removed", "deleted"))).toContain("removed deleted");
});

test("long texts put few pairs to the verifier, and none that are copies", () => {
  let asked = 0;
  const counting = Object.assign(Object.create(model), {
    verify: (...args) => ((asked += Number(args[1] !== Infinity)), model.verify(...args)),
  });
  compare(counting, [S, T, U, V, W].join(" "), [W, V, U, T, S_REWORDED].join(" "));
  expect(asked).toBe(1);
});

test("a workspace gives a finding's own score, also for a sentence that leans on its context", async () => {
  const [a, b] = [
    "It deletes every snapshot that is older than the retention period of its bucket.",
    "It removes all snapshots that are older than the bucket's retention period.",
  ];
  const workspace = await open(
    folderWith(
      `--- a.md\n# Pruning\n\nThe pruner runs nightly. ${a}\n--- b.md\n# Storage\n\nA pruner saves space. ${b}`,
    ),
  );
  const [finding] = (await workspace.analyse()).findings;
  expect(await workspace.compare(a, b)).toMatchObject({ label: "same", score: finding.score });
  expect(compare(model, a, b).score).not.toBe(finding.score);
});

test("a label shows, and overrides the model", async () => {
  const rows = `a\tb\tlabel\n${S}\t${S_REWORDED}\tnot-same\n${U}\t${V}\tsame\n${T}\t${W}\toverlap`;
  const workspace = await open(folderWith(`--- .sayonce/labels.pairs\n${rows}\n`));
  expect(headline(await workspace.compare(S_REWORDED, S)).title).toBe("Not a duplicate");
  expect(await workspace.compare(V, U)).toMatchObject({ score: 1, rows: [{ explanation: { labelled: "same" } }] });
  expect((await workspace.compare(T, W)).label).toBe("overlap");
  expect(headline(await workspace.compare(U, `${S} ${T} ${W} ${S_REWORDED} ${V}`)).title).toBe(
    "Said in other words in b4",
  );
});

test("a comparison can be cancelled", async () => {
  const workspace = await open(folderWith(""));
  const comparing = workspace.compare(`${S} ${T}`, `${S_REWORDED} ${U}`, { signal: AbortSignal.abort() });
  await expect(comparing).rejects.toThrow(/abort/);
});

test("a text with no prose counts whole, and an empty one is refused", () => {
  expect(compare(model, "# Install", "Install it").rows[0].a).toBe("# Install");
  expect(() => compare(model, " ", S)).toThrow(InputError);
});
