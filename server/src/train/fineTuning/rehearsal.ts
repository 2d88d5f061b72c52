// Made-up documentation to replay beside the workspace's own, so that pairs of another kind cannot undo what the model
// knows of docs. Each block holds near neighbours, and needs no labels: the base model's scores are the target.
import type { TextPair } from "../../model/types";

const BLOCKS = `
The daemon reloads its settings when it receives a SIGHUP.
Sending SIGHUP makes the daemon read its settings again.
The daemon reopens its log files when it receives a SIGUSR1.
The daemon keeps its settings in a single file under /etc.
When the settings are invalid, the daemon logs an error and keeps the old ones.

If you omit 'timeout', the request waits forever.
Without a 'timeout' value, a request never gives up waiting.
If you omit 'retries', the request is sent only once.
The 'timeout' option sets how long a request may wait, in milliseconds.
A request that times out rejects with a 'TimeoutError'.

Returns the number of items in the queue.
Gets how many items the queue currently holds.
Returns the number of workers in the pool.
Returns the first item in the queue without removing it.
Removes all items from the queue.

You need administrator rights to delete a project.
Only administrators can delete projects.
You need administrator rights to rename a project.
Deleting a project also deletes its history, and cannot be undone.
An administrator can grant other members access to a project.

For more information, see the deployment guide.
See the guide to deployment for details.
For more information, see the migration guide.
This guide explains how to deploy your first app.
The rest of this page covers deployment in more detail.

Backups are encrypted before they leave your machine.
Your data is encrypted locally, before any backup is uploaded.
Backups are compressed before they leave your machine.
Backups are encrypted with a key that only you hold, so we cannot restore them for you.
To restore a backup on another machine, copy the key there first.

The hook runs after every successful build.
Each time a build succeeds, this hook is called.
The hook runs before every build.
If the hook fails, the build is marked as failed.
You can register several hooks, which run in the order you added them.

Plugins are loaded in alphabetical order.
The loader sorts plugins by name and loads them in that order.
Themes are loaded in alphabetical order.
A plugin can declare which other plugins must be loaded before it.
Plugins that fail to load are skipped with a warning.

This option has no effect on Windows.
On Windows, the option is ignored.
This option is only available on Windows.
This option has no effect unless caching is enabled.
On Windows, paths may use either kind of slash.

Never commit your secret key to version control.
Keep the secret key out of your repository.
Always commit your lock file to version control.
The secret key is used to sign session cookies.
If the secret key leaks, generate a new one and restart all servers.

By default, the server listens on port 4100.
The server uses port 4100 unless you choose another.
By default, the admin console listens on port 4101.
Use the '--port' flag to change the port that the server listens on.
The server refuses to start if the port is already in use.

Calling 'close()' twice is harmless.
It is safe to call 'close()' more than once.
Calling 'open()' twice throws an error.
Call 'close()' when you are done, to release the file handle.
After 'close()' has been called, any read fails.

A view does not copy the underlying data.
Creating a view makes no copy of the data behind it.
A snapshot copies the underlying data.
Changes made through a view are visible in the original array, because both share the same data.
Views are useful when the data is too large to fit in memory twice.

Run the following command to install the client:
Install the client with this command:
Run the following command to remove the client:
The client requires a recent version of the runtime.
Once the client is installed, log in with your account.

Environment variables override values from the configuration file.
If a setting is in both places, the environment variable wins over the configuration file.
Command-line flags override values from environment variables.
The configuration file can refer to environment variables.
Environment variables are read once, at start-up.

Each worker handles one job at a time.
A worker never processes two jobs at once.
Each connection handles one query at a time.
Add more workers to process more jobs in parallel.
When a worker crashes, its job goes back into the queue.

The index is rebuilt automatically whenever the schema changes.
Any change to the schema triggers a rebuild of the index.
The cache is cleared automatically whenever the schema changes.
Rebuilding the index can take several minutes on large tables.
You can rebuild the index by hand with 'reindex'.

This feature is experimental and may change in future releases.
Future versions may alter this feature, as it is still experimental.
This feature is deprecated and will be removed in a future release.
To turn on experimental features, set 'preview' to 'true'.
Please tell us what you think of this feature.

Tokens expire after one hour.
A token is valid for an hour.
Invitations expire after one week.
When a token expires, the client requests a new one automatically.
Tokens can be revoked at any time from the account page.

The 'label' property sets the text shown on the button.
Use 'label' to choose what the button says.
The 'icon' property sets the image shown on the button.
Buttons without a label need an accessible name.
The label is truncated if it does not fit on the button.

Migrations run inside a transaction, so a failed one leaves the database unchanged.
If a migration fails, the database is left as it was, because each runs in a transaction.
Tests run inside a transaction, so each one starts with an empty database.
Some databases cannot roll back schema changes in a transaction.
Migrations are applied in the order of their file names.

Patterns are matched against the path relative to the project root.
Each pattern is tested on the file's path from the root of the project.
Patterns are matched against the file name only.
The project root is the folder that contains the manifest.
A pattern that starts with an exclamation mark includes files again.

We recommend pinning the exact version in production.
In production, it is best to depend on one exact version.
We recommend enabling verbose logs in development.
Pinning a version means that you will not receive security fixes automatically.
The version is recorded in the lock file.

An empty list means that all hosts are allowed.
If the list has no entries, every host is accepted.
An empty list means that no hosts are allowed.
Requests from hosts that are not in the list are rejected.
The list of allowed hosts may contain wildcards.

Events bubble from the child to its parents.
An event raised on a child travels up through its ancestors.
Styles cascade from the parent to its children.
Call 'stop()' on an event to keep it from reaching the parents.
A parent can listen for events on any of its children.

The compiler warns about unused imports.
Imports that are never used produce a compiler warning.
The compiler warns about unreachable code.
Unused imports are removed from the final bundle.
Compiler warnings can be turned into errors with '--strict'.

Here is an example of a minimal configuration:
A minimal configuration looks like this:
Here is an example of a complete configuration:
Here is the output of the example above:
Most projects need no configuration at all.

Deleted files stay in the bin for 30 days.
The bin keeps a deleted file for 30 days.
Deleted files stay in the bin for 90 days.
Files in the bin count toward your storage quota.
To recover a deleted file, open the bin and choose Restore.

Keys are case-sensitive.
Upper and lower case are distinct in keys.
Header names are not case-sensitive.
Keys must be unique within a section.
Keys may contain letters, digits and underscores.

The callback receives the error as its first argument.
The first parameter passed to the callback is the error.
The callback receives the result as its second argument.
If no callback is given, the function returns a promise.
Errors thrown inside the callback are not caught.

Replicas serve reads, while all writes go to the primary.
Only the primary accepts writes, and reads are answered by replicas.
The primary serves reads, while replicas are kept for failover.
A replica may lag a few seconds behind the primary.
If the primary goes down, one of the replicas is promoted.

Open a pull request once your tests pass.
When the tests are green, submit your change as a pull request.
Open an issue before you start on a large change.
Every pull request needs approval from one maintainer.
Tests run automatically on each pull request.

Throws if the file does not exist.
An exception is raised when the file is missing.
Throws if the file already exists.
Creates the file if it does not exist.
Checks whether the file exists.

Templates escape all variables by default.
Unless you say otherwise, every variable in a template is escaped.
Templates trim all whitespace by default.
To print a variable without escaping, mark it as safe.
Escaping protects your pages against script injection.

The scheduler picks the node with the most free memory.
Work is placed on whichever node has the most memory available.
The balancer picks the node with the fewest open connections.
If no node has enough free memory, the task stays pending.
Each node reports its free memory to the scheduler every ten seconds.

You can pass this flag more than once.
The flag may be repeated.
You can pass this flag only once.
This flag takes a comma-separated list of names.
Passing this flag implies '--quiet'.

Restart the service for the change to take effect.
The new value applies only after the service is restarted.
Reload the page for the change to take effect.
Most changes take effect without a restart.
Restarting the service drops all open connections.

A stream can be consumed only once.
Once you have read a stream, you cannot read it again.
A buffer can be read any number of times.
Streams let you process data before all of it has arrived.
To read a stream twice, split it with 'tee()'.

Dates are stored in UTC and converted for display.
We keep all dates in UTC, and convert them only when they are shown.
Prices are stored in cents and converted for display.
Each user can choose the time zone in which dates are displayed.
Dates without a time zone are assumed to be in UTC.

The formatter never changes the meaning of your code.
Formatting leaves the behaviour of the code intact.
The minifier never changes the names of your exports.
The formatter skips files that contain syntax errors.
Run the formatter before you commit your code.

Set 'debug' to 'true' to log every query.
With 'debug' turned on, all queries are written to the log.
Set 'profile' to 'true' to time every query.
Do not enable 'debug' in production, as queries may contain personal data.
Slow queries are logged as warnings.

A module is evaluated only the first time it is imported.
Importing a module again does not run its code a second time.
A fixture is created only the first time it is requested.
Modules that import each other may see incomplete exports.
Imports are resolved relative to the importing module.

The free plan includes three private repositories.
You get three private repositories at no cost.
The team plan includes unlimited private repositories.
Private repositories are visible only to the people you invite.
You can change your plan at any time.

Containers in the same network can reach each other by name.
Within one network, a container's name works as its host name.
Containers in different networks cannot reach each other.
Every container joins the default network unless you name another.
Give each container a name that says what it does.

The method modifies the list in place and returns nothing.
This changes the original list rather than returning a new one.
The method returns a sorted copy and leaves the list unchanged.
The method raises an error if the list is empty.
Lists keep their elements in insertion order.

Contact the on-call engineer if the alert does not clear.
If the alert keeps firing, get in touch with whoever is on call.
Contact the security team if the certificate does not renew.
The alert fires when the disk is more than 90% full.
The on-call engineer is responsible for acknowledging alerts.

Validation happens before the record is saved.
A record is validated first and saved afterwards.
Notifications are sent after the record is saved.
Validation errors are collected in the 'errors' field of the record.
You can skip validation when you import records in bulk.

Images are resized at build time, not on request.
The build resizes the images ahead of time, so nothing is resized per request.
Pages are rendered on request, not at build time.
Resized images are cached between builds.
Large images slow down the first load of a page.

The default value is 'false'.
Defaults to 'false'.
The default value is 'auto'.
If 'false', the toolbar is hidden.
The value must be a boolean.

Locks are released when the session ends.
Ending a session frees all the locks that it holds.
Temporary tables are dropped when the session ends.
A session that waits too long for a lock is cancelled.
Two sessions cannot hold the same lock at once.

In this tutorial, you will build a small chat application.
This tutorial walks you through making a simple chat app.
In this tutorial, you will deploy a small static site.
The finished chat application is available in the examples folder.
Before you start the tutorial, make sure that you have an account.

Routes are tried in the order in which they are defined.
The router checks routes from the first declared to the last.
Middleware runs in the reverse of the order in which it is defined.
If no route matches, the router responds with a 404.
Define specific routes before general ones, because the first match wins.

Comments start with a hash sign and run to the end of the line.
Everything after a hash sign on a line is a comment.
Directives start with a percent sign and run to the end of the line.
Comments are not preserved when the file is rewritten.
A hash sign inside quotes does not start a comment.

Uploads larger than the limit are rejected.
The server refuses any upload that exceeds the size limit.
Messages longer than the limit are truncated.
You can raise the upload limit in the site settings.
Large uploads are split into parts and sent in parallel.

State should be treated as read-only.
Do not modify the state directly.
Arguments should be treated as untrusted.
To update the state, dispatch an action that describes the change.
The view is redrawn whenever the state changes.

The tool exits with status 0 if no problems are found.
When there is nothing to report, the exit code is 0.
The tool exits with status 2 if the arguments are invalid.
Use the exit status to fail a build when problems are found.
Problems are printed one to a line.

A subclass must implement 'render()'.
Every subclass has to provide its own 'render()' method.
A subclass may override 'dispose()'.
The base class calls 'render()' once for each frame.
'render()' should not have side effects.

Metrics are sent to the collector every minute.
Once a minute, the agent pushes its metrics to the collector.
Traces are sent to the collector as soon as they finish.
If the collector is unreachable, metrics are buffered on disk.
The collector stores metrics for two weeks.

Click Save to apply your changes.
Select Save, and your changes are applied.
Click Cancel to discard your changes.
Unsaved changes are marked with a dot in the tab.
Your changes are saved automatically as you type.

The library has no dependencies and works in any modern browser.
It runs in all current browsers and depends on no other package.
The plugin has one dependency and works only on the server.
Older browsers need a polyfill to use the library.
You can load the library in the browser with a script tag.

Retrying a request is safe only if it is idempotent.
Only idempotent requests can be repeated without risk.
Caching a response is safe only if it is public.
Failed requests are retried three times, with a growing delay.
Send an idempotency key so that a repeated request is not applied twice.
`;

function pairsIn(block: string): TextPair[] {
  // A template cannot hold backticks unescaped, so inline code is written in single quotes.
  const sentences = block.replace(/(?<!\w)'([^'\n]+)'/g, "`$1`").split("\n");
  return sentences.flatMap((a, i) => sentences.slice(i + 1).map((b): TextPair => [a, b]));
}

export const REHEARSAL: readonly TextPair[] = BLOCKS.trim().split("\n\n").flatMap(pairsIn);
