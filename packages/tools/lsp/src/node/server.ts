/** One project's server through all its lives: it is started, brought up to date, and replaced when it dies or hangs. */
import { type CallError, type Sandbox, ToolFailure, type Workspace } from "@mortise/core"
import { Effect, Exit, Fiber, Scope, Semaphore } from "effect"
import type { Definition } from "./catalogue.ts"
import { connect, type Connection } from "./connection.ts"
import { makeChecker } from "./diagnostics.ts"
import { type Documents, makeDocuments } from "./documents.ts"
import { type Scan, scan } from "./scan.ts"

export interface Server {
  readonly workspace: Workspace["Service"]
  readonly connection: Connection
  readonly documents: Documents
  readonly check: ReturnType<typeof makeChecker>
}

export interface Project {
  readonly definition: Definition
  readonly workspace: Workspace["Service"]
  /** Absolute. */
  readonly folder: string
}

export interface Use {
  /** The absolute folder from which the program is looked for. Without it, a server that is not running stays so. */
  readonly startFrom?: string | undefined
  readonly timeoutMs: number
}

export type Slot = ReturnType<typeof makeSlot>

/** A server that has answered this recently is slow rather than hung. */
const PING_MS = 2000

export const makeSlot = ({ definition, folder, workspace }: Project, parent: Scope.Scope) => {
  const { advice, command, find, name } = definition
  const { root } = workspace
  const turn = Semaphore.makeUnsafe(1)
  let live: (Server & { scope: Scope.Closeable; initialized: Effect.Effect<void, ToolFailure> }) | undefined
  const refuse = (problem: string) => new ToolFailure({ message: `The language server ${name} ${problem}` })
  const isRunning = () => live !== undefined && live.connection.ended() === undefined

  const stop = Effect.suspend(() => {
    const scope = live?.scope
    live = undefined
    return scope ? Scope.close(scope, Exit.void) : Effect.void
  }).pipe(Effect.uninterruptible)

  const start = Effect.fnUntraced(function*(cwd: string, files: Scan) {
    const launch = command ? { argv: ["bash", "-c", command] } : find && (yield* find({ cwd, root }))
    if (!launch) {
      return yield* refuse(
        advice ? `was not found on PATH or in the project. ${advice}` : "needs a command in lsp.servers."
      )
    }
    return yield* Effect.uninterruptible(Effect.gen(function*() {
      const scope = yield* Scope.fork(parent)
      const connection = yield* Scope.provide(connect(definition, launch, { folder, root }), scope)
      const documents = makeDocuments(connection, definition, workspace, files)
      // In a fiber of its own, so that a call which gives up does not leave it half done.
      const initialized = Fiber.join(yield* Effect.forkIn(Effect.interruptible(connection.initialize), scope))
      const check = makeChecker(connection, documents, root)
      return live = { workspace, connection, documents, check, scope, initialized }
    }))
  })

  const upToDate = Effect.fnUntraced(function*(startFrom: string | undefined) {
    const files = yield* scan(root)
    if (live) yield* Effect.catch(live.initialized, () => stop)
    if (live && !(isRunning() && (yield* live.documents.follow(files)))) yield* stop
    const server = live ?? (yield* startFrom === undefined ? refuse("is not running.") : start(startFrom, files))
    yield* server.initialized
    const { heard, until } = server.connection
    yield* until(() => heard.status?.quiescent ?? true)
    return server
  })

  const giveUp = Effect.fnUntraced(function*({ startFrom, timeoutMs }: Use, hasProgressed: boolean) {
    const late = `did not finish within ${timeoutMs / 1000} s`
    const connection = live?.connection
    const isWorking = connection && (connection.heard.work.size > 0 || connection.heard.status?.quiescent === false) &&
      (yield* Effect.isSuccess(Effect.timeout(connection.roundTrip, startFrom === undefined ? 0 : PING_MS)))
    if (isWorking || hasProgressed || startFrom === undefined) {
      return yield* refuse(`${late}, and is still at work. Call again to go on.`)
    }
    yield* stop
    return yield* refuse(
      `${late}, and was stopped. The next call starts it again. The limit is the setting lsp.timeoutMs.`
    )
  })

  /** `ask` may be run twice, since a server that dies under it is started once more. It calls `progress` to show life. */
  const use = <A>(
    options: Use,
    ask: (server: Server, progress: () => void) => Effect.Effect<A, CallError>
  ): Effect.Effect<A, CallError, Sandbox> =>
    Effect.suspend(() => {
      // Waiting for another call's turn to end says nothing against the server.
      let isAlive = true
      const attempt = Effect.flatMap(
        Effect.suspend(() => {
          isAlive = false
          return upToDate(options.startFrom)
        }),
        (server) => ask(server, () => void (isAlive = true))
      )
      return attempt.pipe(
        Effect.retry({ times: 1, while: () => live !== undefined && !isRunning() }),
        Effect.catchDefect((error) => Effect.fail(refuse(`gave an answer that is not understood (${String(error)}).`))),
        Semaphore.withPermit(turn),
        Effect.timeoutOption(options.timeoutMs),
        Effect.flatMap((it) => (it._tag === "Some" ? Effect.succeed(it.value) : giveUp(options, isAlive)))
      )
    })

  return { use, isRunning, folder, stop: Semaphore.withPermit(turn)(stop) }
}
