// JSON as people edit it: with comments, trailing commas, and their own layout.
import {
  applyEdits,
  type JSONPath,
  modify,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

export interface ParsedJson {
  /** As much as could be read. Undefined for a text with no value. */
  readonly tree?: Node;
  readonly error?: { readonly offset: number; readonly length: number; readonly message: string };
}

export function parseJson(text: string): ParsedJson {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return { tree };
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    return { tree, error: { ...errors[0], message: `This is not valid JSON: ${cause.toLowerCase()}.` } };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { error: { offset: 0, length: 1, message: "This is nested too deeply." } };
  }
}

/** In the order written, and twice where a key is written twice. */
export function propertiesOf(node: Node | undefined): { name: string; key: Node; value: Node }[] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [{ name: key.value as string, key, value }] : [],
  );
}

/** Sets a key, or inserts into a list where the path ends in an index. The rest of the text stays as it is. */
export function putJson(text: string, path: JSONPath, value: unknown): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 };
  return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion: true }));
}
