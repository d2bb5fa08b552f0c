import { defineConfig } from "vitest/config"

export default defineConfig({
  test: { include: ["apps/*/test/live/*.live.ts"], testTimeout: 300_000, hookTimeout: 120_000 }
})
