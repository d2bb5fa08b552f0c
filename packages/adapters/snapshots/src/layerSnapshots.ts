/** The Effect edge. The recorder loads with the first call that needs it. */
import { InfrastructureError, SessionLog, Snapshots, Workspace } from "@mortise/core"
import { Effect, Fiber, Layer, Scope, Semaphore } from "effect"
import type { Recorder } from "./Recorder.ts"

/** `folder` is the project's own folder in the state folder. Several processes may share it. */
export const layerSnapshots = (
  { folder }: { readonly folder: string }
): Layer.Layer<Snapshots, never, Workspace | SessionLog> =>
  Layer.effect(
    Snapshots,
    Effect.gen(function*() {
      const { root } = yield* Workspace
      const log = yield* SessionLog
      const lock = Semaphore.makeUnsafe(1)
      const warned = new Set<string>()
      const unsent: Array<string> = []
      const warn = (message: string) => {
        if (!warned.has(message)) unsent.push(message)
        warned.add(message)
      }
      const sendWarnings = Effect.suspend(() =>
        Effect.forEach(unsent.splice(0), (message) => log.append({ type: "warning", message }), { discard: true })
      )

      let recorder: Recorder | undefined
      yield* Effect.addFinalizer(() => Effect.sync(() => recorder?.close()))

      const use = <A>(failed: string, run: (recorder: Recorder) => A | Promise<A>) =>
        Effect.tryPromise({
          try: async () => run(recorder ??= new (await import("./Recorder.ts")).Recorder(root, folder, warn)),
          catch: (error) => new InfrastructureError({ message: `${failed}: ${explain(error, folder)}` })
        }).pipe(Effect.uninterruptible, (effect) => Semaphore.withPermit(lock, effect), Effect.ensuring(sendWarnings))

      // A call still runs when it cannot be recorded: it may be the one that frees the disk.
      const record = <A>(run: (recorder: Recorder) => Promise<A>) =>
        use("Changes to files are not being recorded, so undo will not take them back", run).pipe(
          Effect.catch(({ message }) =>
            Effect.as(Effect.andThen(Effect.sync(() => warn(message)), sendWarnings), undefined)
          )
        )

      const scope = yield* Effect.scope
      const startWarming = yield* Effect.cached(Effect.gen(function*() {
        const closing = new AbortController()
        const fiber = yield* Effect.forkIn(Effect.ignore(use("", (recorder) => recorder.warm(closing.signal))), scope)
        // Added last, so it runs before the scope waits for the fiber.
        yield* Scope.addFinalizer(scope, Effect.sync(() => closing.abort()))
        return fiber
      }))

      return Snapshots.of({
        warm: Effect.asVoid(Effect.flatMap(Effect.uninterruptible(startWarming), Fiber.await)),
        changes: (session) => use("The session's changes could not be read", (recorder) => recorder.changes(session)),
        around: (call, effect) =>
          Effect.acquireUseRelease(
            record((recorder) => recorder.begin(call)),
            () => effect,
            (open) => open ? record((recorder) => recorder.end(open)) : Effect.void
          ),
        undo: (session, position) =>
          use("Undo could not finish", (recorder) => recorder.restore("undo", session, position)),
        redo: (session, position) =>
          use("Redo could not finish", (recorder) => recorder.restore("redo", session, position)),
        remove: (session) =>
          use("The session's undo records could not be removed", (recorder) => recorder.remove(session))
      })
    })
  )

const explain = (error: unknown, folder: string): string => {
  if (!(error instanceof Error)) return String(error)
  if (!("code" in error)) return error.message
  // The system's message ends with a path that differs each time, which would repeat the warning.
  const cause = error.message.split(",")[0]
  return error.code === "ENOSPC" || error.code === "EDQUOT"
    ? `the disk is full (${cause}). Free some space for ${folder}.`
    : `${cause}. Check that ${folder} is a folder that you can write to, or set MORTISE_HOME.`
}
