/** Where a directive has its prose. */
export type DirectiveKind =
  | "none"
  /** From its first line on. */
  | "all"
  /** After a version number. */
  | "versioned"
  /** After its arguments and options. */
  | "body"
  | "table"
  | "csv"
  | "tab"
  | "tabSet";

const KINDS: readonly (readonly [RegExp, DirectiveKind])[] = [
  [/^(?:attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|epigraph|highlights)$/, "all"],
  [/^(?:version-?(?:added|changed|removed|deprecated)|deprecated)$/, "versioned"],
  [/^(?:list|flat)-table$/, "table"],
  [/^csv-table$/, "csv"],
  [/^(?:tab|tab-item|group-tab)$/, "tab"],
  [/^(?:tabs|tab-set)$/, "tabSet"],
  [/code|literal|include|console|prompt|python|jupyter|uml|diag|graph|mermaid|plot|^(?:doc)?test|changelog/, "none"],
  [/^(?:toctree|contents|index|math|raw|image|meta|highlight|autosummary|productionlist|role)$/, "none"],
];

/** Most directives that extensions add hold prose, so an unknown one is read. */
export function directiveKind(name: string): DirectiveKind {
  return KINDS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ?? "body";
}
