import { posix } from "node:path";

/** Where forges keep a project's own docs, and coding agents their instructions. */
const HIDDEN_DOCS =
  /^\.(?:git(?:hub|lab|ea)|agents|amazonq|augment|claude|clinerules|codex|continue|cursor|gemini|junie|kilocode|kiro|opencode|qoder|roo|trae|windsurf)$/;
/** Agents check out whole copies of the repository there. */
const AGENTS_CHECKOUTS = /(?:^|\/)\.[^/]+\/worktrees$/;
const TOOL_FOLDER = /^(?:\..+|node_modules|bower_components|site-packages|__pycache__|.+\.egg-info)$/;
const CHANGELOG_FOLDER = /^(?:change-?logs?(?:\.d)?|release[-_ ]?notes|newsfragments|licen[cs]es)$/i;
const CHANGELOG = /^(?:change[-_ ]?log|release[-_ ]?notes)(?:[-_. ].*)?$|[-_.]changelog$|^changes$/i;
/** In lower case these are as likely to be pages about a feature. */
const CAPITALISED_RECORD = /^(?:HISTORY|History|NEWS|RELEASES|AUTHORS|CONTRIBUTORS|NOTICES?|PATENTS|COPYRIGHT)$/;
const LICENCE = /^(?:(?:un)?licen[cs]e|copying|third[-_ ]?party[-_ ]?(?:notices?|licen[cs]es?))$/i;
const NAMED_LICENCE = /^(?:LICEN[CS]E|COPYING)[-_.]|[-_.]LICEN[CS]E$|\.licen[cs]e$/;
const DATA_TEXT =
  /^(?:.*requirements.*|constraints.*|cmakelists|cmakecache|conanfile|meson_options|robots|humans|security|ads|llms(?:-full)?|runtime|version|sources|top_level|entry_points|.*(?:sums|wordlist|dictionary)|.*\.(?:rst|md))\.txt$/i;

/** Never entered, whatever the configuration says. */
export function isInternalFolder(name: string): boolean {
  return name === ".git" || name === ".sayonce";
}

export function isToolFolder(path: string): boolean {
  const name = posix.basename(path);
  return (TOOL_FOLDER.test(name) && !HIDDEN_DOCS.test(name)) || AGENTS_CHECKOUTS.test(path);
}

export function isRecordFolder(name: string): boolean {
  return CHANGELOG_FOLDER.test(name);
}

/** Changelogs and licences repeat themselves by design, and some text files are data. */
export function isRecordOrData(name: string, folderName: string): boolean {
  const stem = name.replace(/\.\w+$/, "");
  if ([CHANGELOG, CAPITALISED_RECORD, LICENCE, NAMED_LICENCE].some((pattern) => pattern.test(stem))) return true;
  return DATA_TEXT.test(name) || (folderName === "requirements" && /\.txt$/i.test(name));
}
