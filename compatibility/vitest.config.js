import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/*.test.ts"],
    globalSetup: "test/compile.ts",
    maxConcurrency: 2,
    maxWorkers: 1,
    testTimeout: 120_000
  }
})
