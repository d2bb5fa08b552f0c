#!/usr/bin/env bash
# Installs the committed tree as the README says and from git, and has each copy do the main job.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Both routes build the tree. A package whose sources this checkout has built already is taken from its cache.
export TURBO_CACHE_DIR="$root/.turbo/cache"

git clone --quiet "$root" "$work/clone"
node "$root/scripts/follow-readme.js" "$work/clone" "$work/global"
rm -rf "$work/clone"
(cd "$root" && MORTISE_BIN="$work/global/bin/mortise" npx vitest run apps/cli/test/{mainJob,commands,graph,bundle,extensions})

# npm packs a git dependency into that same tarball, so what is left to show is that it gets built.
mkdir "$work/from-git"
echo '{ "private": true }' > "$work/from-git/package.json"
(cd "$work/from-git" && npm install --no-audit --no-fund --prefer-offline "git+file://$root")
(cd "$root" && MORTISE_BIN="$work/from-git/node_modules/.bin/mortise" npx vitest run apps/cli/test/mainJob)
