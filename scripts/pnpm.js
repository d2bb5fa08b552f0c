/** Runs the pinned pnpm through npx, so that nothing but Node has to be installed. */
import { spawnSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

const root = fileURLToPath(new URL("..", import.meta.url))
const { packageManager } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"))

/**
 * Prints nothing unless it fails, so that the output of `npm start` is the product's own.
 * @param {Array<string>} args
 */
export const pnpm = (...args) => {
  const env = {
    ...process.env,
    MORTISE_BUILDING: "1",
    TURBO_TELEMETRY_DISABLED: "1",
    npm_config_global: "false",
    npm_config_dry_run: "false"
  }
  const run = spawnSync("npx", ["-y", "--prefer-offline", packageManager, ...args], {
    cwd: root,
    env,
    encoding: "utf8",
    shell: process.platform === "win32"
  })
  if (run.status === 0) return
  process.stderr.write(
    `${run.stdout}${run.stderr}pnpm ${args.join(" ")} failed${run.error ? `: ${run.error.message}` : "."}\n`
  )
  process.exit(1)
}
