#!/usr/bin/env bash
# Installs the site generators that check the quick fixes, in .tools/sites.
# With `all`, it adds those that extraction and the benchmark need. That takes micromamba.
set -euo pipefail

prefix="$(dirname "$0")/../.tools/sites"
packages=(@asciidoctor/core@3)
mkdir -p "$prefix"
python3 -m venv "$prefix/python"
"$prefix/python/bin/pip" install -q 'mkdocs<2' pymdown-extensions sphinx
if [ "${1:-}" = all ]; then
  packages+=(@antora/asciidoc-loader@3 @antora/content-classifier@3 @mdx-js/mdx@3 remark-gfm@4)
  packages+=(markdown-it markdown-it-container vitepress@1)
  [ -x "$prefix/programs/bin/mdbook" ] || micromamba create -y -q -p "$prefix/programs" -c conda-forge hugo mdbook
fi
npm install --prefix "$prefix" --silent --ignore-scripts --no-audit --no-fund "${packages[@]}"
