import { expect, test } from "vitest";
import { wordingOf, wordingsClash } from "../../server/src/detect/guard";
import { numbersOf } from "../../server/src/detect/numbers";

const disagree = (a, b) => numbersOf(a) !== numbersOf(b) || wordingsClash(wordingOf(a), wordingOf(b));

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
])("%s disagrees with %s", (a, b) => {
  expect([disagree(a, b), disagree(b, a)]).toEqual([true, true]);
});

test.each([
  ["Keep twenty-five copies.", "Keep 25 copies."],
  ["It holds 1,200 rows.", "It holds one thousand two hundred rows."],
  ["Pick one of 3 modes within 10 seconds.", "Within ten seconds, pick a mode of the three."],
  ["Don't edit the file.", "Never edit the file."],
  ["Do not enable it.", "Disable it."],
  ["It is not safe.", "It is unsafe."],
  ["It reads files and folders.", "It reads folders and files."],
  ["You can also stop it.", "You also can stop it."],
  ["Do not leave it open.", "Close it."],
  ["Call `exit` to stop.", "To stop, call exit."],
])("%s is left to the model with %s", (a, b) => {
  expect([disagree(a, b), disagree(b, a)]).toEqual([false, false]);
});
