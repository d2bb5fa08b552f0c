#!/usr/bin/env bash
# Installs the committed tree into empty folders, from a tarball and from git, and has each copy do the main job.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone --quiet "$root" "$work/clone"
(cd "$work/clone" && npm pack --silent --pack-destination "$work" >/dev/null)
rm -rf "$work/clone"

for source in "$work"/mortise-*.tgz "git+file://$root"; do
  echo "Installing from $source"
  folder=$(mktemp -d "$work/install.XXXX")
  (cd "$folder" && npm init --yes >/dev/null && npm install --no-audit --no-fund "$source")
  (cd "$root" && MORTISE_BIN="$folder/node_modules/.bin/mortise" npx vitest run apps/cli/test/mainJob apps/cli/test/commands)
done
