import { expect, test } from "vitest";
import fc from "fast-check";
import { differenceOf, differingWords, numbersOf } from "../../server/src/text";

const disagree = (a, b) => differenceOf(a, b).clashes;

test.each([
  ["Keep 30 copies.", "Keep ninety copies."],
  ["Wait one day.", "Wait two days."],
  ["It needs Python 3.1.", "It needs Python 3.10."],
  ["We release on Mondays.", "We release on Fridays."],
  ["Set it to 0.", "Set it to 1."],
  ["It retries the request.", "It doesn't retry the request."],
  ["You can cancel a job.", "You cannot cancel a job."],
  ["It always has a lock.", "It never has a lock."],
  ["Run it with a lock.", "Run it without a lock."],
  ["The flag is supported.", "The flag is no longer supported."],
  ["Call `_exit` to stop.", "Call `_Exit` to stop."],
  ["Sort it in ascending order.", "Sort it in descending order."],
  ["Run it before the build.", "Run it after the build."],
  ["Install the agent first.", "Uninstall the agent first."],
  ["The call is synchronous.", "The call is asynchronous."],
  ["The client trusts the server.", "The server trusts the client."],
  ["Copy `a` to `b`.", "Copy `b` to `a`."],
  ["It turns plain text into tables.", "It turns tables into plain text."],
  ["It returns 0 on success and 1 on failure.", "It returns 1 on success and 0 on failure."],
  ["Upgrade from 2 to 3 first.", "First of all, upgrade from 3 to 2."],
  ["Run `git push` to publish it.", "To publish it, run `git push --force`."],
  ["Set it to `auto` or leave the default, `auto`.", "Set it to `auto` or leave the default, `none`."],
  ["It reads the formats `csv` and `tsv` from a file.", "It reads the formats `csv`, `json` and `tsv` from a file."],
  ["The agent runs on Linux hosts.", "The agent runs on Windows hosts."],
  ["It needs Node 20 on the build host.", "It needs Node 20 or later on the build host."],
  ["The size must be <= 10.", "The size must be >= 10."],
  ["Backups run daily on every host.", "Backups run weekly on every host."],
  ["It allows 100 requests/s from each host.", "It allows 100 requests/min from each host."],
  ["You must not restart the agent.", "You need not restart the agent."],
  ["Logs go to /var/log/app on the host.", "Logs go to /var/lib/app on the host."],
  ["It passes if count == limit.", "It passes if count != limit."],
  ["Look for ✅ in the list.", "Look for ❌ in the list."],
  ["Use the first argument.", "Use the last argument."],
  ["The tool isn’t signed.", "The tool is signed."],
  ["Only owners can delete a project.", "Owners can delete a project."],
  ["The agent sends logs only at night.", "The agent sends logs at night."],
  ["The agent listens for http on this port.", "The agent listens for https on this port."],
  ["The agent listens for HTTP on this port.", "The agent listens for HTTPS on this port."],
  ["Linux hosts need a restart.", "Windows hosts need a restart."],
  ["Zephyr stores the sessions of each user.", "Quokka stores the sessions of each user."],
  ["Passwords are hashed with bcrypt.", "Passwords are hashed with scrypt."],
  ["It needs Rust 1.50 on the host.", "It needs Rust 1.5 on the host."],
  ["It exits with a nonzero status.", "It exits with a zero status."],
])("%s disagrees with %s", (a, b) => {
  expect([disagree(a, b), disagree(b, a)]).toEqual([true, true]);
});

test.each([
  ["Keep twenty-five copies.", "Keep 25 copies."],
  ["It holds 1,200 rows.", "It holds one thousand two hundred rows."],
  ["Pick one of 3 modes within 10 seconds.", "Within ten seconds, pick a mode of the three."],
  ["You must be at least 13 years of age.", "You must be age 13 or older."],
  ["It runs on version 13 or older.", "It runs on version 13 or earlier."],
  ["Don't edit the file.", "Never edit the file."],
  ["Do not enable it.", "Disable it."],
  ["It is not safe.", "It is unsafe."],
  ["It exits with a nonzero status.", "It exits with a non-zero status."],
  ["The list must be nonempty.", "The list must not be empty."],
  ["It only reads the first file.", "It reads just the first file."],
  ["It not only reads files but also writes them.", "It reads files and also writes them."],
  ["Select Save in the toolbar.", "Click Save in the toolbar."],
  ["Customers can delete a project.", "Users can delete a project."],
  ["It reads files and folders.", "It reads folders and files."],
  ["It reads files as well as folders.", "It reads folders as well as files."],
  ["This is why custom hooks need to be pure.", "The code of your custom hooks should be pure."],
  ["You can also stop it.", "You also can stop it."],
  ["Do not leave it open.", "Close it."],
  ["Call `exit` to stop.", "To stop, call exit."],
  ["Call `rewrite` to go on.", "Call `context.rewrite()` to go on."],
  ["It takes files, folders, and the links.", "It takes links, folders, and the files."],
  ["A name must not be longer than 80 characters.", "A name has at most 80 characters."],
  ["You cannot restart the agent.", "You must not restart the agent."],
  ["The limit is 1 GB.", "The limit is 1024 MB."],
  ["It tells whether or not the job ran.", "It tells whether the job ran."],
  ["The build fails like this.", "Listing 20 shows how the build fails."],
  ["Always review the output before opening an issue.", "Never open an issue without checking what it printed."],
])("%s is left to the model with %s", (a, b) => {
  expect([disagree(a, b), disagree(b, a)]).toEqual([false, false]);
});

test.each([
  ["Open teh file.", "Open the file.", true],
  ["It is seperate and ocurrs once.", "It is separate and occurs once.", true],
  ["Open the the file.", "Open the file.", true],
  ["It is now supported.", "It is not supported.", false],
  ["Use http here.", "Use https here.", false],
  ["Set the minimum size.", "Set the maximum size.", false],
  ["Wait sixty days.", "Wait sixth days.", false],
  ["It takes 4 MiB.", "It takes 4 GiB.", false],
  ["Call `remove_item`.", "Call `remove_items`.", false],
  ["It needs version 20.", "It needs version 21.", false],
])("%s against %s is a typo: %s", (before, after, expected) => {
  expect(differenceOf(before, after).isTypo).toBe(expected);
});

test.each([
  ["Save the file, then quit.", "Then quit once you store the file.", ["Save"]],
  ["The hook is called the action.", "The hook is called an action.", ["the"]],
  ["Call `_exit` here.", "Call `_Exit` here.", ["`_exit`"]],
  ["Now it sets the headers.", "It sets the headers now.", ["Now"]],
  ["Hashing means: mixing.", "Hashing means mixing.", [":"]],
  ["Restart it.", "RESTART it.", []],
])("marks the words of %s that %s lacks", (text, other, expected) => {
  const marked = differingWords(text, other).map(({ start, end }) => text.slice(start, end));
  expect(marked).toEqual(expected);
});

test.each([
  ["Uploads are limited to 10 MB.", "Uploads are limited to 10 GB.", "quantity", "10 MB", "10 GB"],
  ["The link carries 100 Mb.", "The link carries 100 MB.", "quantity", "100 Mb", "100 MB"],
  ["It returns -1 on failure.", "It returns 1 on failure.", "quantity", "-1", "1"],
  ["Use at least 3 nodes.", "Use at most 3 nodes.", "quantity", "at least 3", "at most 3"],
  ["Use 2 cores and 8 GB.", "Use 8 cores and 2 GB.", "quantity", "2", "8"],
  ["You must restart the agent.", "You should restart the agent.", "obligation", "must", "should"],
  ["You need a password and a key.", "You need a password or a key.", "logic", "and", "or"],
  ["Pass -v to the launcher.", "Pass -V to the launcher.", "name", "-v", "-V"],
  ["The cache is enabled.", "The cache is not enabled.", "polarity", "", "not"],
  ["Open the folder.", "Open the directory.", "term", "folder", "directory"],
])("%s against %s changes a %s", (a, b, ...expected) => {
  const [change] = differenceOf(a, b).changes;
  const found = [change.kind, a.slice(change.a.start, change.a.end), b.slice(change.b.start, change.b.end)];
  expect(found).toEqual(expected);
});

test.each([
  ["Wait for 2 s.", "Wait for 2000 ms."],
  ["Keep them for thirty days.", "Keep them for 30 days."],
  ["It expires after an hour.", "It expires after 60 minutes."],
  ["The ratio is 0.5 by default.", "The ratio is 0.50 by default."],
  ["Wait half an hour.", "Wait 30 minutes."],
  ["It takes half of the memory.", "It takes 50% of the memory."],
  ["It holds 10k rows.", "It holds 10,000 rows."],
  ["Keep a hundred and twenty copies.", "Keep 120 copies."],
  ["Use no more than 5 workers.", "Use at most five workers."],
])("%s has the quantities of %s", (a, b) => {
  expect(differenceOf(a, b).clashes).toBe(false);
  expect(numbersOf(a)).toBe(numbersOf(b));
});

const PIECES =
  `the cache is not enabled disabled must may and or 1 2 -3 1,000 ten half daily / MB s % $ <= at least more than from to
  \`a\` \`B\` \` -v API teh , . é 😀 日本語`.split(/\s+/);
const sentences = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(" ", " ", " ", "")), { maxLength: 12 })
  .map((pieces) => pieces.flat().join(""));

test("a difference is symmetric, and its spans lie in their texts", () => {
  fc.assert(
    fc.property(sentences, sentences, sentences, (shared, endA, endB) => {
      const [a, b] = [shared + endA, shared + endB];
      const { changes, ...verdict } = differenceOf(a, b);
      const mirrored = changes.map(({ kind, a, b }) => ({ kind, a: b, b: a }));
      expect(differenceOf(b, a)).toEqual({ ...verdict, changes: mirrored });
      expect(differenceOf(a, a).changes).toEqual([]);
      for (const change of changes) {
        const parts = [a.slice(change.a.start, change.a.end), b.slice(change.b.start, change.b.end)];
        expect(parts.map(({ length }) => length)).toEqual([change.a, change.b].map(({ start, end }) => end - start));
        expect(parts.join("")).not.toBe("");
        for (const part of parts) expect(part).toBe(part.trim().toWellFormed());
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
