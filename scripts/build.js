/** Installs and builds whatever is out of date. npm runs it as `prepare` when it packs this folder or installs it from git. */
import { existsSync } from "node:fs"
import { pnpm } from "./pnpm.js"

// pnpm runs `prepare` as well, in the middle of the install that this script starts.
const isNested = process.env["MORTISE_BUILDING"] || process.env["npm_config_user_agent"]?.startsWith("pnpm")
if (process.argv.includes("--prepare") && isNested) process.exit(0)

if (!existsSync(new URL("../apps/cli/dist", import.meta.url))) {
  process.stderr.write("Installing and building Mortise…\n")
}
pnpm("install", "--frozen-lockfile", "--config.confirm-modules-purge=false")
pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only")
