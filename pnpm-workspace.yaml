packages:
  - apps/*
  - bench
  - compatibility
  - examples
  - packages/*
  - packages/adapters/*
  - packages/tools/*
  - scripts

autoInstallPeers: false

catalog:
  # Effect's HTTP, CLI and diff modules are marked unstable, so its version is exact.
  effect: 4.2.1
  "@effect/platform-node": 4.2.1
  "@effect/sql-libsql": 4.2.1
  "@effect/sql-pg": 4.2.1
  "@effect/vitest": 4.2.1
  "@exodus/bytes": ^1.16.0
  "@lydell/node-pty": 1.1.0
  "@napi-rs/xattr": ^1.0.3
  # Later versions need Node 22.
  "@secretlint/secretlint-rule-preset-recommend": 12.0.0
  "@types/node": ^20.19.0
  "@vscode/ripgrep": 1.18.0
  fast-check: ^4.3.0
  fastest-levenshtein: ^1.0.16
  jiti: ^2.7.0
  jschardet: ^4.0.0
  libsql: ^0.5.29
  # Refs in snapshots are not documented as stable, so the version is exact.
  playwright-core: 1.66.1
  sharp: ^0.35.6
  # Later releases need Node 22.
  unpdf: 1.7.0
  vitest: 4.1.12
  # The code graph calls this package's WebAssembly exports directly, so its version is exact.
  web-tree-sitter: 0.27.2

allowBuilds:
  # Its launcher finds the prebuilt program on first use.
  dprint: false
  # It ships prebuilt. A test bundles the code graph with it.
  esbuild: false
  # These ship prebuilt. jest, which the tests of run_tests use, brings them.
  "@parcel/watcher": false
  # These ship prebuilt, and only the optional native back end uses the builds.
  tree-sitter: false
  tree-sitter-bash: false
  tree-sitter-c: false
  tree-sitter-cpp: false
  tree-sitter-c-sharp: false
  "@tree-sitter-grammars/tree-sitter-kotlin": false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-php: false
  tree-sitter-python: false
  tree-sitter-ruby: false
  tree-sitter-rust: false
  tree-sitter-typescript: false
