/** The settings and programs that Mortise acts on outside the sandbox, in this session or in a later one. */
import type { OutsideCode } from "@mortise/adapters-sandbox"
import { commandOf, homeOf, loadSettings, rootOf, settingsFiles } from "@mortise/config"
import { orUndefined, Paths, shellQuote } from "@mortise/core"
import type { Hooks } from "@mortise/policy"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { LocalHostOptions } from "./options.ts"

const IN_PROJECT = [".mortise", ".mortise/config.json", ".mcp.json"]

export const outsideCodeOf = Effect.fnUntraced(function*(options: LocalHostOptions): Effect.fn.Return<OutsideCode> {
  const root = rootOf(options)
  const { env, home } = options
  const related = trustedFolders(options).filter((it) => Paths.isWithin(it, root) || Paths.isWithin(root, it))
  // This session may have been given other settings than the next one will read.
  const loaded = yield* Effect.forEach(
    new Set([root, ...related]),
    (cwd) =>
      loadSettings({ cwd, env, home }, {}, { keepsUnknown: true }).pipe(
        Effect.map((it) => [it.options]),
        Effect.orElseSucceed(() => [])
      )
  )
  const commands = [options, ...loaded.flat()].flatMap(commandsOf)
  return {
    settings: [
      ...IN_PROJECT,
      ...related.flatMap((folder) => IN_PROJECT.map((name) => Path.join(folder, name))),
      settingsFiles(options).user
    ],
    commands: [...new Map(commands.map((command) => [JSON.stringify(command), command])).values()]
  }
})

const commandsOf = (options: LocalHostOptions): OutsideCode["commands"] => {
  const { env = process.env, hooks, mcpServers = {}, web } = options
  const cwd = rootOf(options)
  const named = (name: string, script: string | undefined) => (script ? [{ name, script, cwd, isBuilt: false }] : [])
  const servers = Object.entries(mcpServers).flatMap(([name, server]) => {
    const command = commandOf(server, options)
    return command ? [{ ...command, name: `the MCP server ${name}`, isBuilt: true }] : []
  })
  return [
    ...servers,
    ...Object.values(hooks ?? {}).flatMap((list: Hooks["prompt"]) => list ?? []).filter(({ unsandboxed }) =>
      unsandboxed
    )
      .flatMap(({ command }) => named("a hook of yours", command)),
    ...["VISUAL", "EDITOR", "GIT_EDITOR", "PAGER", "GIT_PAGER", "BROWSER"].flatMap((name) =>
      named(`$${name}`, env[name])
    ),
    ...named("the browser tool", web?.browser?.path && shellQuote(web.browser.path))
  ]
}

/** A record that cannot be read makes no folder trusted. */
const trustedFolders = (options: LocalHostOptions): Array<string> => {
  const folder = Path.join(homeOf(options), "projects")
  return (orUndefined(() => Fs.readdirSync(folder)) ?? []).flatMap((name) => {
    const text = orUndefined(() => Fs.readFileSync(Path.join(folder, name), "utf8")) ?? ""
    const record = orUndefined(() => JSON.parse(text) as { root?: unknown; trusted?: unknown } | null)
    return record?.trusted === true && typeof record.root === "string" ? [record.root] : []
  })
}
