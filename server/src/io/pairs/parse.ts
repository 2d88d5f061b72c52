import { withoutComments } from "./format";
import { fieldsOfJson } from "./jsonLines";
import { guessMaxScore, labelNumber, labelWord, SAME_FROM_GRADE } from "./labels";
import { splitAtTabs, splitDelimited } from "./rows";
import { fieldsOfTable } from "./table";
import type { Fields, Pair, PairLabel, PairOptions, PairProblem, ParsedFields, ParsedPairs } from "./types";

const KNOWN_LABELS = "same, overlap, conflict, parallel, different, not-same, yes/no, true/false or a score";

function readFields(text: string, fileName: string): ParsedFields {
  if (/\.pairs$/i.test(fileName) && text.includes("\t")) return fieldsOfTable(splitAtTabs(withoutComments(text)));
  if (/\.(?:jsonl?|ndjson)$/i.test(fileName) || /^\s*(?:\{\s*"|\[\s*[{["])/.test(text)) return fieldsOfJson(text);
  const { rows, problems } = splitDelimited(text);
  const table = fieldsOfTable(rows);
  return { fields: table.fields, problems: [...table.problems, ...problems] };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").normalize("NFC");
}

/** Returns the reason where the cell is no label. */
function readLabel(cell: Fields["label"], maxScore: number, isGraded: boolean): Pick<Pair, "label" | "grade"> | string {
  if (cell === undefined) return 'This row has no label. With a header, the label\'s column is named "label".';
  const [word, number] = [labelWord(cell), labelNumber(cell)];
  if (word) return { label: word };
  if (cell === "") return "This row has no label or score. Fill in the cell, or remove the row.";
  if (number === undefined) return `${JSON.stringify(cell.slice(0, 40))} is not a label. Use ${KNOWN_LABELS}.`;
  if (number < 0 || number > maxScore) return `The score ${cell} is not between 0 and ${maxScore}.`;
  const grade = number / maxScore;
  return { label: grade >= SAME_FROM_GRADE ? "same" : "not-same", ...(isGraded && { grade }) };
}

function readPairs(fields: readonly Fields[], options: PairOptions): ParsedPairs {
  const numbers = options.ignoreLabels ? [] : fields.flatMap(({ label = "" }) => labelNumber(label) ?? []);
  const isStray = (value: number): boolean => numbers.filter((other) => other > 1).length === 1 && value > 1;
  const largest = numbers.reduce((a, b) => Math.max(a, b), 0);
  // One 5 among zeros and ones is likelier a slip than a scale, and reading it as a scale would flip every 1.
  const isDoubtful = isStray(largest) && numbers.includes(1) && numbers.every(Number.isInteger);
  const maxScore = options.maxScore ?? (isDoubtful ? undefined : guessMaxScore(numbers));
  if (maxScore === undefined) {
    const { line } = fields.find(({ label = "" }) => labelNumber(label) === largest)!;
    const message = `The scores go up to ${largest}, which fits no one scale. Use 0 to 1 or 0 to 5, or pass --max-score.`;
    // Words need no scale, and one slip leaves the other numbers on that of 0 to 1.
    const maxSure = isStray(largest) ? 1 : -Infinity;
    const sure = fields.filter(({ label = "" }) => (labelNumber(label) ?? -Infinity) <= maxSure);
    const { pairs, problems } = readPairs(sure, options);
    return { pairs, problems: [{ line, severity: "error", message }, ...problems] };
  }
  const isGraded = numbers.some((number) => number !== 0 && number !== 1);

  const pairs: Pair[] = [];
  const problems: PairProblem[] = [];
  for (const { a, b, label, stock, line } of fields) {
    const labelled = options.ignoreLabels ? {} : readLabel(label, maxScore, isGraded);
    if (!a || !b) problems.push({ line, severity: "error", message: "This row does not have two texts." });
    else if (typeof labelled === "string") problems.push({ line, severity: "error", message: labelled });
    else {
      const isStock = labelWord(stock) === "same" || labelNumber(stock) === 1;
      pairs.push({ a: oneLine(a), b: oneLine(b), ...labelled, ...(stock && { stock: isStock }), line });
    }
  }
  return { pairs, problems };
}

/** Never throws. Every row that is not empty, a comment or the header ends up among the pairs or the problems. */
export function parsePairs(text: string, fileName: string, options: PairOptions = {}): ParsedPairs {
  const table = readFields(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), fileName);
  const { pairs, problems } = readPairs(table.fields, options);
  return { pairs, problems: [...table.problems, ...problems].sort((a, b) => a.line - b.line) };
}

export function pairKey({ a, b }: Pick<Pair, "a" | "b">): string {
  return a < b ? `${a}\t${b}` : `${b}\t${a}`;
}

function disagree(a?: PairLabel, b?: PairLabel): boolean {
  if (a === "same" || b === "same") return a !== b;
  return a !== b && a !== "not-same" && b !== "not-same";
}

/** A warning on each row that a later row for the same pair overrules. */
export function contradictions(pairs: readonly Pair[]): PairProblem[] {
  const last = new Map(pairs.map((pair) => [pairKey(pair), pair]));
  return pairs.flatMap((pair) => {
    const winner = last.get(pairKey(pair))!;
    if (!disagree(pair.label, winner.label)) return [];
    const message = `This pair is "${pair.label}" here and "${winner.label}" on line ${winner.line}, which wins.`;
    return [{ line: pair.line, severity: "warning", message }];
  });
}
