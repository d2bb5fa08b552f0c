import { chmodSync } from "node:fs"
import { defineConfig } from "rolldown"

// One file holds everything that the first request needs: importing Effect unbundled costs more than all the rest.
export default defineConfig({
  input: "src/bin.ts",
  platform: "node",
  external: ["@vscode/ripgrep"],
  plugins: [{ name: "executable", writeBundle: () => chmodSync("dist/bin.js", 0o755) }],
  output: { dir: "dist", cleanDir: true, format: "esm", minify: true, chunkFileNames: "[name].js" }
})
