/** The ID that Asciidoctor makes of a title, given the attributes `idprefix` and `idseparator`. */
export function generatedId(title: string, prefix = "_", separator = "_"): string {
  const words = prefix + title.toLowerCase().replace(/[^\p{L}\p{M}\p{Nd}\p{Pc} .-]/gu, "");
  if (separator === "") return words.replaceAll(" ", "");
  const joint = separator[0]!;
  const parts = words.replaceAll(joint, " ").split(/[ .-]+/);
  if (parts.at(-1) === "") parts.pop();
  if (prefix === "" && parts[0] === "") parts.shift();
  return parts.join(joint);
}
