#!/usr/bin/env bash
# Compiles the optional native tree-sitter where its prebuilt module does not load, as on Debian 12. Needs g++, make and Python.
set -euo pipefail
cd "$(dirname "$0")/../packages/codegraph"
node -e 'require("tree-sitter")' 2>/dev/null && exit 0

# Node's headers lie beside it, which saves a download.
prefix=$(dirname "$(dirname "$(readlink -f "$(command -v node)")")")
gyp="$(dirname "$(readlink -f "$(command -v npm)")")/../node_modules/node-gyp/bin/node-gyp.js"
cd "$(readlink -f node_modules/tree-sitter)"
node "$gyp" rebuild --nodedir="$prefix" --jobs=max --loglevel=error >/dev/null
node -e 'require(".")'
