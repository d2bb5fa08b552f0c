import { chmodSync, writeFileSync } from "node:fs"
import { defineConfig } from "rolldown"

// One chunk holds everything that the first request needs: importing Effect unbundled costs more than all the rest.
// It is CommonJS because importing a built-in module from ESM also loads all of that module's lazy parts.
export default defineConfig({
  input: "src/bin.ts",
  platform: "node",
  external: ["@vscode/ripgrep"],
  plugins: [{
    name: "finish",
    writeBundle() {
      writeFileSync("dist/package.json", '{ "type": "commonjs" }\n')
      chmodSync("dist/bin.js", 0o755)
    }
  }],
  output: { dir: "dist", cleanDir: true, format: "cjs", minify: true, chunkFileNames: "[name].js" }
})
