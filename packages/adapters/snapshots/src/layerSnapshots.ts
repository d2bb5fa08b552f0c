/** The Effect edge. The recorder loads with the first call that needs it. */
import { ChangedSoFar, InfrastructureError, SessionLog, Snapshots, Workspace } from "@mortise/core"
import { Effect, Fiber, Layer, Scope, Semaphore } from "effect"
import type { Recorder } from "./Recorder.ts"

/** One watcher and one copy of a project's files. The sessions of one process can share it. */
export interface Recording {
  /** `warn` hears what the recorder has to say during this use. */
  use<A>(
    failed: string,
    run: (recorder: Recorder) => A | Promise<A>,
    warn?: (message: string) => void
  ): Effect.Effect<A, InfrastructureError>
  readonly warm: Effect.Effect<void>
}

/** `folder` is the project's own folder in the state folder. Several processes may share it. */
export const openRecording = Effect.fnUntraced(function*(
  { folder, root }: { readonly folder: string; readonly root: string }
): Effect.fn.Return<Recording, never, Scope.Scope> {
  const lock = Semaphore.makeUnsafe(1)
  let recorder: Recorder | undefined
  let listener: ((message: string) => void) | undefined
  yield* Effect.addFinalizer(() => Effect.sync(() => recorder?.close()))

  const use: Recording["use"] = (failed, run, warn) =>
    Effect.tryPromise({
      try: async () => {
        listener = warn
        recorder ??= new (await import("./Recorder.ts")).Recorder(root, folder, (message) => listener?.(message))
        return run(recorder)
      },
      catch: (error) => new InfrastructureError({ message: `${failed}: ${explain(error, folder)}` })
    }).pipe(Effect.uninterruptible, (effect) => Semaphore.withPermit(lock, effect))

  const scope = yield* Effect.scope
  const startWarming = yield* Effect.cached(Effect.gen(function*() {
    const closing = new AbortController()
    const fiber = yield* Effect.forkIn(Effect.ignore(use("", (recorder) => recorder.warm(closing.signal))), scope)
    // Added last, so it runs before the scope waits for the fiber.
    yield* Scope.addFinalizer(scope, Effect.sync(() => closing.abort()))
    return fiber
  }))
  return { use, warm: Effect.asVoid(Effect.flatMap(Effect.uninterruptible(startWarming), Fiber.await)) }
})

/** Without a `shared` recording of the workspace's root, it opens its own in `folder`. */
export const layerSnapshots = (
  { folder, shared }: { readonly folder: string; readonly shared?: Recording | undefined }
): Layer.Layer<Snapshots, never, Workspace | SessionLog> =>
  Layer.effect(
    Snapshots,
    Effect.gen(function*() {
      const recording = shared ?? (yield* openRecording({ folder, root: (yield* Workspace).root }))
      const log = yield* SessionLog
      const warned = new Set<string>()
      const unsent: Array<string> = []
      const warn = (message: string) => {
        if (!warned.has(message)) unsent.push(message)
        warned.add(message)
      }
      const sendWarnings = Effect.suspend(() =>
        Effect.forEach(unsent.splice(0), (message) => log.append({ type: "warning", message }), { discard: true })
      )

      const use = <A>(failed: string, run: (recorder: Recorder) => A | Promise<A>) =>
        Effect.ensuring(recording.use(failed, run, warn), sendWarnings)

      // A call still runs when it cannot be recorded: it may be the one that frees the disk.
      const record = <A>(run: (recorder: Recorder) => Promise<A>) =>
        use("Changes to files are not being recorded, so undo will not take them back", run).pipe(
          Effect.catch(({ message }) =>
            Effect.as(Effect.andThen(Effect.sync(() => warn(message)), sendWarnings), undefined)
          )
        )

      return Snapshots.of({
        warm: recording.warm,
        changes: (session) => use("The session's changes could not be read", (recorder) => recorder.changes(session)),
        around: (call, effect) =>
          Effect.acquireUseRelease(
            record((recorder) => recorder.begin(call)),
            (open) =>
              open && !call.changes
                ? Effect.provideService(effect, ChangedSoFar, record((recorder) => recorder.changedBy(open)))
                : effect,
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
