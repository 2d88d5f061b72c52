// Small sites in which each sentence of the page `copy` stands in an awkward place, and again in `source`.
export const SENTENCES = [
  "Restart the agent after you edit its settings file.",
  "Backups are kept for thirty days and then removed.",
  "The scheduler assigns each job to the least busy machine.",
  "Passwords are hashed with a random salt before they are stored.",
  "Large uploads are split into chunks that travel in parallel.",
  "Every invoice lists the taxes that apply in your country.",
  "The dashboard refreshes its charts once a minute.",
];
const [A, B, C, D, E, F, G] = SENTENCES;
const REWORDED = "After you edit its settings file, restart the agent.";
/** A labelled repeat is not quiet, so each place gets its fixes, whatever the ranker makes of it. */
export const LABELS = `a\tb\tlabel\n${A}\t${REWORDED}\tsame\n${SENTENCES.map((one) => `${one}\t${one}\tsame\n`).join("")}`;

const MARKDOWN_COPY = `# Copy

${REWORDED}[^1]

1. Log in first.
2. ${B}
3. Log out again.

Step | When
--- | ---
${C} | Daily

> ${D}

## Later

<div>
${E}
</div>

${F}

## Last

${G}

[^1]: Since the second version.
`;

const markdownSource = (explicit: string) => `# Source

## Install & run

${A.replace("agent", "[agent](#options)")}

## Options

${B}

## Options

${C}

## Café menu

${D} ${E}

## Billing ${explicit}

${F}
`;

const markdownSite = (folder: string, explicit: string, matter = "") => ({
  [`${folder}copy.md`]: matter + MARKDOWN_COPY,
  [`${folder}guide/source.md`]: matter + markdownSource(explicit),
  "README.md": `# Above the docs\n\n${G}\n`,
});
const MATTER = "---\ntitle: Page\n---\n\n";

export const FIXTURES: Record<string, Record<string, string>> = {
  mkdocs: {
    ...markdownSite("docs/", "{: .wide #bill }"),
    "mkdocs.yml":
      "site_name: Docs\nuse_directory_urls: false\nmarkdown_extensions: [attr_list, footnotes]\nvalidation: {anchors: warn, unrecognized_links: warn}\n",
  },
  sphinx: {
    "README.rst": `Above the docs\n==============\n\n${G}\n`,
    "docs/conf.py": "html_theme = 'basic'\n",
    "docs/index.rst": ".. toctree::\n   :glob:\n\n   *\n   guide/*\n",
    "docs/plan.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "docs/copy.rst": `Copy
====

${REWORDED.replace(".", "::")}

    restart now

.. versionadded:: 1.0
   ${B}

.. figure:: plan.svg

   ${C}

Options
-------

#. Log in first. [#]_
#. ${D}

.. [#] ${E}

Options
-------

${F}

Last
----

${G}
`,
    "docs/guide/source.rst": `Source
======

${A.replace("agent", ":doc:`agent <../index>`")}

.. _Backup_Rules:

Backups
-------

${B}

.. _\`job rules\`:

Jobs
----

${C}

Secrets
-------

${D}

Uploads
-------

${E}

Billing
-------

${F}
`,
  },
  asciidoctor: {
    "copy.adoc": `= Copy

${REWORDED}footnote:[Since the second version.]

. Log in first.

. ${B}

. Log out again.

|===
|Step |When

|${C}
|Daily
|===

CAUTION: ${D}

== Later

Uploads::
${E}

== Last

${F}
`,
    "guide/source.adoc": `= Source
:idprefix:
:idseparator: -
:url-agent: https://example.org/agent

== Convert to text only

${A.replace("agent", "{url-agent}[agent]")}

== Options

${B}

== Options

${C}

== Secrets

${D}

== What's in Node.js?

${E}

== Billing [[bill]]

${F}
`,
  },
  hugo: {
    ...markdownSite("content/", "{ .wide #bill }", MATTER),
    "hugo.toml":
      'uglyURLs = true\ndisableKinds = ["home", "section", "taxonomy", "term"]\nmarkup.goldmark.renderer.unsafe = true\n',
    "layouts/single.html": "<main>{{ .Content }}</main>",
  },
  jekyll: {
    ...markdownSite("site/", "\n{: #bill }", MATTER),
    "_config.yml": "source: site\n",
  },
};
