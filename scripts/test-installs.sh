#!/usr/bin/env bash
# Installs the committed tree into empty folders, from a tarball and from git, and has each copy do the main job.
# Then it installs the code graph with nothing else, and asks it a question.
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
  (cd "$root" && MORTISE_BIN="$folder/node_modules/.bin/mortise" npx vitest run apps/cli/test/mainJob apps/cli/test/commands apps/cli/test/graph apps/cli/test/bundle)
done

echo "Installing the code graph alone"
pnpm=$(node -p 'require(process.argv[1]).packageManager' "$root/package.json")
(cd "$root/packages/codegraph" && npx -y "$pnpm" pack --out "$work/codegraph.tgz" >/dev/null)
mkdir "$work/alone" && cd "$work/alone"
npm init --yes >/dev/null && npm install --no-audit --no-fund "$work/codegraph.tgz"
test "$(ls node_modules/@mortise)" = codegraph && test ! -e node_modules/effect
printf 'def f(): ...\ndef g(): f()\n' > a.py
MORTISE_HOME="$work/home" node --input-type=module -e '
  import { strictEqual } from "node:assert"
  import { openGraph } from "@mortise/codegraph"
  const graph = openGraph({ root: ".", workers: 1 })
  strictEqual((await graph.callers("f")).items[0].caller.id, "a.py#g")
  await graph.close()
'
