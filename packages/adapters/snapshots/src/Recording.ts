/** One watcher and one copy of a project's files. The sessions of one process can share it. It loads on first use. */
import { findProgram, type ProgramPlace } from "@mortise/adapters-sandbox"
import { InfrastructureError, SessionError } from "@mortise/core"
import { Effect, Fiber, Scope, Semaphore } from "effect"
import type { Recorder } from "./Recorder.ts"

export interface Recording {
  /** `warn` hears what the recorder has to say during this use. */
  use<A>(
    failed: string,
    run: (recorder: Recorder) => A | Promise<A>,
    warn?: (message: string) => void
  ): Effect.Effect<A, InfrastructureError | SessionError>
  readonly warm: Effect.Effect<void>
}

export interface RecordingOptions {
  /** The project's own folder in the state folder. Several processes may share it. */
  readonly folder: string
  /** The state folder, where processes with other roots are found too. `folder` unless given. */
  readonly home?: string | undefined
  /** The workspace's folders besides the root, absolute. */
  readonly folders?: ReadonlyArray<string> | undefined
  /** Where git is looked for. `process.env` unless given. */
  readonly programs?: Omit<ProgramPlace, "root"> | undefined
  /** For a machine that is not the user's: a repository is followed only while all of it lies in the root. */
  readonly isConfined?: boolean | undefined
}

export const openRecording = Effect.fnUntraced(function*(
  { folder, folders = [], home = folder, isConfined, programs = { env: process.env }, root }: RecordingOptions & {
    readonly root: string
  }
): Effect.fn.Return<Recording, never, Scope.Scope> {
  const lock = Semaphore.makeUnsafe(1)
  let recorder: Recorder | undefined
  let listener: ((message: string) => void) | undefined
  yield* Effect.addFinalizer(() => Effect.sync(() => recorder?.close()))

  const open = async () => {
    const { Recorder } = await import("./Recorder.ts")
    const git = findProgram("git", { ...programs, root })
    return new Recorder({ root, folders, folder, home, git, isConfined }, (message) => listener?.(message))
  }

  const use: Recording["use"] = (failed, run, warn) =>
    Effect.tryPromise({
      try: async () => {
        listener = warn
        recorder ??= await open()
        return run(recorder)
      },
      catch: (error) =>
        error instanceof SessionError
          ? error
          : new InfrastructureError({ message: `${failed}: ${explain(error, folder)}` })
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

const explain = (error: unknown, folder: string): string => {
  if (!(error instanceof Error)) return String(error)
  if (!("code" in error)) return error.message
  // The system's message ends with a path that differs each time, which would repeat the warning.
  const cause = error.message.split(",")[0]
  return error.code === "ENOSPC" || error.code === "EDQUOT"
    ? `the disk is full (${cause}). Free some space for ${folder}.`
    : `${cause}. Check that ${folder} is a folder that you can write to, or set MORTISE_HOME.`
}
