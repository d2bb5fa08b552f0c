/** Finds the names in the options that name no tool. */
import { nearest, type Part, Registry, SessionLog, SettingsError } from "@mortise/core"
import { nameMatcher } from "@mortise/policy"
import type { Role } from "@mortise/tools-workflow"
import { Effect } from "effect"
import type { Wiring } from "../options.ts"

const MCP_NAME = /^\s*!?(mcp_?\*|mcp__|\*.*__)/i

export const toolNames = (options: Wiring, roles: ReadonlyArray<Role>) =>
  ({ name: "tool-names", start: () => check(options, roles) }) satisfies Part

/** A name that should keep a tool away may be meant for one that is registered later, so it is only warned of. */
const check = Effect.fnUntraced(function*(options: Wiring, roles: ReadonlyArray<Role>) {
  const { hooks, loadTools = [], toolBlocklist = [] } = options
  const hooked = [...hooks?.before ?? [], ...hooks?.after ?? []].flatMap((hook) => hook.tools ?? [])
  const lists = [
    ["toolBlocklist", toolBlocklist],
    ["toolAllowlist", options.toolAllowlist ?? []],
    ["hooks", hooked],
    ...roles.map(({ name, tools }) => [`the role ${name}`, tools] as const)
  ] as const
  if (loadTools.length === 0 && lists.every(([, patterns]) => patterns.length === 0)) return

  const names = (yield* Registry).names()
  const unknown = (patterns: ReadonlyArray<string>) =>
    patterns.map((pattern) => pattern.replace(/^!/, "")).filter((pattern) => !names.some(nameMatcher([pattern])))
      .map((pattern) => `"${pattern}" names no tool. The nearest are ${nearest(pattern, names, 3).join(", ")}.`)
  const [cannotLoad] = unknown(loadTools)
  if (cannotLoad) {
    const why = loadTools.some((name) => MCP_NAME.test(name)) ? " An MCP server's tools are always lazy." : ""
    return yield* new SettingsError({ message: `In --tools or tools.load, ${cannotLoad}${why}` })
  }
  for (const [where, patterns] of lists) {
    // A server's tools are not known until it has started.
    for (const problem of unknown(patterns.filter((pattern) => !MCP_NAME.test(pattern)))) {
      yield* (yield* SessionLog).append({ type: "warning", message: `In ${where}, ${problem}` })
    }
  }
})
