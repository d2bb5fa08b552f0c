import { availableParallelism } from "node:os"
import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"

const fromRoot = (path) => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  // A feature's tests lie in its package, and may drive it through the standard agent or the command. Those depend on
  // the feature, so a dependency on them would be a cycle in the build.
  resolve: {
    alias: [
      { find: /^#sdk$/, replacement: fromRoot("packages/sdk/src/index.ts") },
      { find: /^#sdk\//, replacement: fromRoot("packages/sdk/test/") },
      { find: /^#bench\//, replacement: fromRoot("bench/") },
      { find: /^#cli\//, replacement: fromRoot("apps/cli/test/") },
      { find: /^#fleet\//, replacement: fromRoot("packages/fleet/test/") }
    ]
  },
  test: {
    include: [`{apps,examples,packages}/**/test/**/*.${process.platform === "darwin" ? "{test,mac}" : "test"}.ts`],
    // Importing Effect anew for each file would take longer than most of the tests.
    isolate: false,
    setupFiles: ["vitest.setup.js"],
    // Most tests wait for processes, and the default would leave a core idle besides.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    testTimeout: 60_000
  }
})
