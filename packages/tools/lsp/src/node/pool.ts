/** Which server a file belongs to. There is one for each language and project, in each workspace root. */
import { type CallError, Paths, Sandbox, ToolFailure, Workspace } from "@mortise/core"
import { Effect, Result, type Scope } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { CodeSymbol, Diagnostic, ServerPool } from "../LanguageServers.ts"
import { definitionsOf, type ServerSettings, serves } from "./catalogue.ts"
import * as Queries from "./queries.ts"
import { references } from "./references.ts"
import { makeSlot, type Project, type Server, type Slot } from "./server.ts"

export interface PoolOptions {
  readonly servers?: Readonly<Record<string, ServerSettings>>
  /** For one call, with the start of a server if it needs that. */
  readonly timeoutMs?: number
}

const MAX_SERVERS = 8

interface Group extends Project {
  readonly key: string
  readonly paths: [string, ...Array<string>]
}

export const makeServerPool = Effect.fnUntraced(function*(
  { servers = {}, timeoutMs = 60_000 }: PoolOptions = {}
): Effect.fn.Return<ServerPool, never, Sandbox | Scope.Scope> {
  const [sandbox, scope] = [yield* Sandbox, yield* Effect.scope]
  const definitions = definitionsOf(servers)
  /** The least recently used comes first. */
  const slots = new Map<string, Slot>()

  const groupsOf = (paths: ReadonlyArray<string>) =>
    Workspace.useSync((workspace) => {
      const groups = new Map<string, Group>()
      const projects = new Map<string, string>()
      for (const path of paths) {
        const definition = definitions.find((it) => serves(it, path))
        if (!definition) continue
        const beside = `${definition.name}\0${Paths.parent(path)}`
        // The outermost, since servers find the members of a monorepo for themselves.
        const folder = projects.get(beside) ?? projectFolders(workspace.root, path, definition.projectFiles)[0] ??
          workspace.root
        projects.set(beside, folder)
        const key = [definition.name, workspace.root, folder].join("\0")
        if (!groups.get(key)?.paths.push(path)) groups.set(key, { key, definition, workspace, folder, paths: [path] })
      }
      return [...groups.values()]
    })

  const use = Effect.fnUntraced(function*<A>(
    group: Group,
    ask: (server: Server, progress: () => void) => Effect.Effect<A, CallError>,
    withinMs?: number
  ) {
    const slot = slots.get(group.key) ?? makeSlot(group, scope)
    slots.delete(group.key)
    slots.set(group.key, slot)
    if (withinMs !== undefined) return yield* slot.use({ timeoutMs: withinMs }, ask)
    const others = [...slots.values()].filter((it) => it !== slot && it.isRunning()).reverse()
    // A sub-agent's worktree is removed when its work is done.
    for (const it of others.filter(({ folder }, age) => age >= MAX_SERVERS - 1 || !Fs.existsSync(folder))) {
      yield* it.stop
    }
    const startFrom = Path.join(group.workspace.root, Paths.parent(group.paths[0]))
    return yield* slot.use({ startFrom, timeoutMs }, ask)
  }, Effect.provideService(Sandbox, sandbox))

  const unserved = (path: string) =>
    new ToolFailure({ message: `No language server is set up for ${path}. The setting lsp.servers adds one.` })
  const about = <A>(path: string, ask: (server: Server) => Effect.Effect<A, CallError>) =>
    Effect.flatMap(groupsOf([path]), ([group]) => (group ? use(group, ask) : Effect.fail(unserved(path))))

  /** One server's failure costs only its own files. */
  const withEach = Effect.fnUntraced(function*(
    paths: ReadonlyArray<string>,
    ask: (group: Group) => Effect.Effect<unknown, CallError>
  ) {
    const groups = yield* groupsOf(paths)
    if (groups.length === 0) return paths.slice(0, 1).map((path) => unserved(path).message)
    const outcomes = yield* Effect.forEach(groups, (group) => Effect.result(ask(group)), {
      concurrency: MAX_SERVERS / 2
    })
    return [...new Set(outcomes.filter(Result.isFailure).map(({ failure }) => failure.message))]
  })

  return {
    hover: (at) => about(at.path, (server) => Queries.hover(server, at)),
    definition: (at) => about(at.path, (server) => Queries.locations(server, "definition", at)),
    references: Effect.fnUntraced(function*(at, { paths, word }) {
      const [group] = yield* groupsOf([at.path])
      const { root } = yield* Workspace
      const nearest = (path: string) => projectFolders(root, path, group?.definition.projectFiles ?? []).at(-1)
      const elsewhere = group?.definition.seesOneProject
        ? paths.filter((path) => serves(group.definition, path) && nearest(path) !== nearest(at.path))
        : []
      return yield* about(at.path, (server) => references(server, at, { word, paths: elsewhere }))
    }),
    outline: (path) => about(path, (server) => Queries.outline(server, path)),

    search: Effect.fnUntraced(function*(query, paths) {
      const symbols: Array<CodeSymbol> = []
      const notes = yield* withEach(paths, (group) =>
        Effect.map(
          use(group, (server) => Queries.search(server, query, group.paths)),
          (found) => found.forEach((symbol) => symbols.push(symbol))
        ))
      return { symbols, notes }
    }),

    check: Effect.fnUntraced(function*(paths, options) {
      const files = new Map<string, ReadonlyArray<Diagnostic>>()
      const skipped: Array<string> = []
      const checkAll = (group: Group) =>
        Effect.fnUntraced(function*(server: Server, progress: () => void) {
          for (const path of group.paths) {
            const found = yield* Effect.result(server.check(Path.join(server.workspace.root, path)))
            if (Result.isSuccess(found)) files.set(path, found.success)
            else if (server.connection.ended() === undefined) skipped.push(found.failure.message)
            else return yield* found.failure
            progress()
          }
        })
      const notes = yield* withEach(paths, (group) => use(group, checkAll(group), options?.withinMs))
      return { files, notes: [...notes, ...[...new Set(skipped)].slice(0, 5)] }
    }),

    served: (paths, options) =>
      Effect.map(groupsOf(paths), (groups) => {
        const wanted = groups.filter(({ key }) => !options?.running || slots.get(key)?.isRunning())
        const served = new Set(wanted.flatMap((group) => group.paths))
        return paths.filter((path) => served.has(path))
      })
  }
})

/** The outermost comes first. */
const projectFolders = (root: string, path: string, marks: ReadonlyArray<string>) =>
  [".", ...Paths.ancestors(path)].map((folder) => Path.resolve(root, folder))
    .filter((folder) => marks.some((name) => Fs.existsSync(Path.join(folder, name))))
