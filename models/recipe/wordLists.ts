function pairs(list: string): [string, string][] {
  return list.split(",").map((entry) => entry.trim().split("/") as [string, string]);
}

/** Swapping one for the other changes what a sentence says. */
export const OPPOSITES =
  pairs(`enable/disable, enabled/disabled, enables/disables, before/after, true/false, add/remove,
  adds/removes, added/removed, start/stop, starts/stops, first/last, minimum/maximum, min/max, increase/decrease,
  increases/decreases, always/never, required/optional, public/private, include/exclude, includes/excludes,
  included/excluded, input/output, read/write, reads/writes, open/close, opens/closes, left/right, more/less, more/fewer,
  higher/lower, larger/smaller, faster/slower, allowed/forbidden, allows/prevents, with/without, local/remote,
  internal/external, client/server, request/response, source/destination, valid/invalid, supported/unsupported,
  synchronous/asynchronous, show/hide, shows/hides, import/export, upload/download, install/uninstall, create/delete,
  creates/deletes, created/deleted, success/failure, succeeds/fails, parent/child, width/height, inside/outside,
  manually/automatically, explicit/implicit, explicitly/implicitly, static/dynamic, mutable/immutable, safe/unsafe,
  same/different, new/old, newer/older, earlier/later, must/may, at least/at most, all/some, accepts/rejects,
  kept/deleted, encrypt/decrypt, send/receive, sends/receives, row/column, key/value, development/production,
  absolute/relative, global/local, major/minor, warning/error, days/hours, seconds/minutes, weeks/months, MB/GB,
  Windows/Linux, macOS/Windows, possible/impossible, available/unavailable, recommended/discouraged`);

/** Swapping one for the other leaves what a sentence says. */
export const EQUIVALENTS =
  pairs(`do not/don't, does not/doesn't, is not/isn't, are not/aren't, cannot/can't, will not/won't,
  you will/you'll, you are/you're, it is/it's, we will/we'll, for example/for instance, in order to/to, make sure/ensure,
  allows you to/lets you, enables you to/lets you, must/has to, need to/have to, need to/must, directory/folder,
  directories/folders, whether/if, when/whenever, once/after, because/since, begin/start, begins/starts, choose/select,
  choose/pick, display/show, displays/shows, displayed/shown, modify/change, modified/changed, modify/edit, run/execute,
  runs/executes, several/multiple, usually/typically, normally/usually, additional/extra, via/through, within/inside,
  app/application, apps/applications, repo/repository, config/configuration, docs/documentation, needs/requires,
  needed/required, needed/necessary, each/every, delete/remove, deleted/removed, deletes/removes, provide/supply,
  contains/holds, occurs/happens, problem/issue, use/utilize, keep/retain, kept/retained, turn on/enable,
  turn off/disable, such as/like, prior to/before, attempt/try, obtain/get, behavior/behaviour, invoke/call,
  invoked/called, permitted/allowed, large/big, also/additionally, want/wish, verify/check, specify/set`);

export const OPENERS = [
  "Note that",
  "However,",
  "Also,",
  "In addition,",
  "Keep in mind that",
  "Remember that",
  "So",
  "Finally,",
];

export const NUMBER_WORDS =
  `two three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty sixty ninety`.split(" ");
