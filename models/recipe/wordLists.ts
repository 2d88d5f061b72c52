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

/** More words that cannot take each other's place, for the last stage. */
export const CONTRASTS =
  pairs(`up/down, above/below, top/bottom, over/under, previous/next, beginning/end, front/back, inner/outer,
  upper/lower, long/short, longer/shorter, large/small, largest/smallest, high/low, highest/lowest, most/least, many/few,
  fast/slow, quickly/slowly, easy/hard, easier/harder, simple/complex, cheap/expensive, better/worse, best/worst,
  strong/weak, strict/loose, early/late, newest/oldest, latest/earliest, often/rarely, usually/rarely, common/rare,
  likely/unlikely, single/multiple, one/several, once/repeatedly, every/one, all/none, all/only some, any/no, both/neither,
  everyone/nobody, everything/nothing, entire/partial, fully/partly, full/empty, unique/shared, shared/separate,
  together/separately, similar/different, identical/different, equal/unequal, direct/indirect, directly/indirectly,
  permanent/temporary, permanently/temporarily, immediately/later, eager/lazy, eagerly/lazily, automatic/manual,
  synchronously/asynchronously, sequentially/concurrently, ascending/descending, horizontal/vertical, forward/backward,
  incoming/outgoing, inbound/outbound, upstream/downstream, online/offline, active/inactive, visible/hidden,
  present/absent, known/unknown, defined/undefined, changed/unchanged, limited/unlimited, trusted/untrusted,
  secure/insecure, stable/unstable, correct/incorrect, correctly/incorrectly, compatible/incompatible, necessary/unnecessary,
  mandatory/optional, needed/unneeded, sufficient/insufficient, consistent/inconsistent, dependent/independent,
  positive/negative, lowercase/uppercase, specific/general, abstract/concrete, primary/secondary, original/copied,
  successful/failed, succeed/fail, passes/fails, pass/fail, works/fails, accept/reject, accepted/rejected, allow/deny,
  allow/prevent, allowed/denied, permits/forbids, grant/revoke, keep/discard, keeps/drops, preserve/discard,
  preserves/discards, preserved/lost, use/avoid, uses/ignores, used/ignored, follow/ignore, follows/breaks, respects/ignores,
  applies/skips, applied/skipped, run/skip, runs/skips, checks/skips, include/omit, includes/omits, contains/lacks,
  has/lacks, supports/rejects, requires/forbids, ensures/prevents, causes/prevents, improves/hurts, improve/worsen,
  reduce/increase, reduces/increases, raise/lower, grow/shrink, expand/collapse, extend/restrict, merge/split, join/leave,
  push/pull, lock/unlock, connect/disconnect, attach/detach, mount/unmount, encode/decode, load/save, loaded/saved,
  append/prepend, insert/delete, replace/keep, replaces/extends, overrides/inherits, reuse/recreate, continue/stop,
  continues/stops, pause/resume, begins/ends, started/stopped, opened/closed, sent/received, shown/hidden, created/destroyed,
  upgrade/downgrade, encouraged/discouraged, deprecated/recommended, advantage/disadvantage, unless/if, until/after,
  except/including, because/although, instead of/as well as, rather than/along with, must/can, should/need not,
  have to/may, only/also, still/no longer, already/not yet, into/out of, within/outside`);
