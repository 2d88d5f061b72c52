# Both are serial: each run reads the whole workspace, so one run for all the files is the quickest.
- id: sayonce
  name: sayonce
  description: Fails if the files repeat text from anywhere in the docs, beyond what the baseline accepts.
  entry: sayonce check --against-workspace
  language: node
  files: &docs (?i)\.(md|markdown|mdown|mkd|mdc|cursorrules|windsurfrules|clinerules|mdx|mdoc|markdoc|qmd|rmd|ipynb|rst|rest|adoc|asciidoc|txt)$
  require_serial: true

- id: sayonce-changes
  name: sayonce (changes)
  description: Fails if the commit brings new repetition, or changes one copy and leaves the others stale.
  entry: sayonce check --since HEAD
  language: node
  files: *docs
  require_serial: true
