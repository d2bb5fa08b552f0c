/** The static checks: types, layers, lint and format. */
import { pnpm } from "./pnpm.js"

pnpm("install", "--frozen-lockfile")
pnpm("exec", "turbo", "run", "build", "types", "--output-logs=errors-only")
pnpm("exec", "tsc")
pnpm("exec", "turbo", "boundaries")
pnpm("exec", "oxlint", "--type-aware", "--deny-warnings")
pnpm("exec", "dprint", "check")
console.log("Types, layers, lint and format are in order.")
