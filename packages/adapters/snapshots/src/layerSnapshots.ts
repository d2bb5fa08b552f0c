/** The `Snapshots` service of one session, over a project's recording. */
import { lockFiles } from "@mortise/adapters-workspace/state"
import {
  type BackgroundWork,
  ChangedSoFar,
  type Event,
  InfrastructureError,
  orUndefined,
  ReportBackgroundWork,
  type SessionError,
  SessionLog,
  Snapshots,
  type TrackedCall,
  turnIdOf,
  Workspace
} from "@mortise/core"
import { Effect, Fiber, Latch, Layer } from "effect"
import * as Fs from "node:fs"
import { startsInBackground } from "./authors/commandText.ts"
import type { OpenCall, Recorder } from "./Recorder.ts"
import { openRecording, type Recording, type RecordingOptions } from "./Recording.ts"
import type { Site } from "./Site.ts"

const NOT_RECORDED = "Changes to files are not being recorded, so undo will not take them back"

const history = () => import("./restore/history.ts")
const reverts = () => import("./restore/revert.ts")
const summary = () => import("./changes.ts")
const recovery = () => import("./restore/recovery.ts")

/** For a use of the recorder that looks up nothing by name. */
const infrastructureOnly = <A>(effect: Effect.Effect<A, InfrastructureError | SessionError>) =>
  Effect.catchTag(effect, "SessionError", Effect.die)

/** Without a `shared` recording of the workspace's root, it opens its own. */
export const layerSnapshots = (
  { shared, ...options }: RecordingOptions & { readonly shared?: Recording | undefined }
): Layer.Layer<Snapshots, never, Workspace | SessionLog> =>
  Layer.effect(
    Snapshots,
    Effect.gen(function*() {
      const { folder, home = folder } = options
      const { root } = yield* Workspace
      const recording = shared ?? (yield* openRecording({ ...options, root }))
      const log = yield* SessionLog
      const scope = yield* Effect.scope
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
        use(NOT_RECORDED, run).pipe(
          Effect.catch(({ message }) =>
            Effect.as(Effect.andThen(Effect.sync(() => warn(message)), sendWarnings), undefined)
          )
        )

      const read = <A>(failed: string, run: (site: Site) => A | Promise<A>) =>
        use(failed, (recorder) => recorder.reading(run))

      const restore = <A>(failed: string, run: (site: Site) => Promise<A>) =>
        lockFiles(home, [root, ...options.folders ?? []]).pipe(
          Effect.mapError(({ message }) => new InfrastructureError({ message: `${failed}: ${message}` })),
          Effect.andThen(use(failed, (recorder) => recorder.restoring(run))),
          Effect.scoped
        )

      /** Each fiber ends once what its job wrote is recorded. */
      const jobs = new Map<Fiber.Fiber<unknown>, { readonly position: number; readonly work: BackgroundWork }>()
      /** The sessions that have run a command in their present turn. */
      const busy = new Set<string>()

      let turn: string | undefined
      let turnEnded = Latch.makeUnsafe()
      let heard = 0
      const noteTurn = (event: Event) => {
        if (event.type === "user" && !event.steering) turn = turnIdOf(heard, event.text)
        heard++
      }
      // A run that was cut off may go on, and its calls then belong to its turn.
      const past = yield* log.read()
      heard = past.findLastIndex(({ type }) => type === "done") + 1
      past.slice(heard).forEach(noteTurn)
      yield* log.subscribe(noteTurn)

      const close = Effect.fnUntraced(function*(open: OpenCall, reported: BackgroundWork | undefined) {
        // Nothing tells when a process that a command left behind has ended, so it is followed for the rest of the turn.
        const leftBehind = { wait: turnEnded.await, cancel: Effect.void }
        const work = reported ?? (startsInBackground(open.command ?? "") ? leftBehind : undefined)
        const end = record((recorder) => recorder.end(open))
        if (!work) return yield* end
        yield* record((recorder) => recorder.detach(open))
        const fiber = yield* Effect.forkIn(Effect.ensuring(work.wait, end), scope, { startImmediately: true })
        jobs.set(fiber, { position: open.position, work })
        fiber.addObserver(() => jobs.delete(fiber))
      })

      const around = <A, E>(call: TrackedCall, effect: Effect.Effect<A, E>, succeeded?: (result: A) => boolean) =>
        Effect.suspend(() => {
          let work: BackgroundWork | undefined
          const followed = (open: OpenCall) => {
            busy.add(call.session)
            return effect.pipe(
              Effect.tap((result) => Effect.sync(() => open.hasFailed = succeeded?.(result) === false)),
              Effect.provideService(ChangedSoFar, record((recorder) => recorder.changedBy(open))),
              Effect.provideService(ReportBackgroundWork, (reported) => void (work = reported))
            )
          }
          return Effect.acquireUseRelease(
            record((recorder) => recorder.begin({ ...call, turn })),
            (open) => open && !call.changes ? followed(open) : effect,
            (open) => open ? close(open, work) : Effect.void
          )
        })

      const endJobs = (from: number) =>
        Effect.suspend(() =>
          Effect.forEach(
            [...jobs].filter(([, { position }]) => position >= from),
            ([fiber, { work }]) => Effect.andThen(work.cancel, Fiber.interrupt(fiber))
          )
        )

      return Snapshots.of({
        around,
        warm: recording.warm,
        atRisk: (changes) =>
          use("nothing can be recorded", (recorder) => recorder.atRisk(changes)).pipe(
            Effect.catch(({ message }) => Effect.succeed([{ path: ".", reason: message }]))
          ),
        endTurn: Effect.fnUntraced(function*(session) {
          if (!busy.delete(session)) return
          yield* record((recorder) => recorder.endTurn(session))
          turnEnded.openUnsafe()
          turnEnded = Latch.makeUnsafe()
          const sweep = Effect.uninterruptible(record((recorder) => recorder.sweep(session)))
          yield* Effect.forkIn(sweep, scope, { startImmediately: true })
        }),
        undo: (session, position, options = {}) =>
          Effect.andThen(
            options.dryRun ? Effect.void : endJobs(position),
            restore("Undo could not finish", async (site) => (await history()).undo(site, session, position, options))
          ),
        lastTurn: (session) =>
          infrastructureOnly(
            read(
              "Undo could not finish",
              async ({ store }) => (await import("./restore/inForce.ts")).lastTurn(store, store.folderOf(session))
            )
          ),
        retry: (session, options = {}) =>
          restore("Undo could not finish", async (site) => (await history()).retry(site, session, options)),
        redo: (session, position, state = {}) =>
          infrastructureOnly(
            restore("Redo could not finish", async (site) => (await history()).redo(site, session, position, state))
          ),
        resume: Effect.fnUntraced(function*(session, logLength) {
          // Nearly every start is of a new session, with nothing cut off, and then need not load the recorder.
          const isCutOff = (orUndefined(() => Fs.readdirSync(`${folder}/undo/restoring`)) ?? []).length > 0
          if (!isCutOff && (logLength === 0 || !Fs.existsSync(folder))) return undefined
          const { othersFinished, unlogged } = yield* infrastructureOnly(
            restore(
              "An undo that was cut off could not be finished",
              async (site) => (await history()).resume(site, session, logLength)
            )
          )
          const message = "An undo or redo in another session had been cut off, and is now finished."
          if (othersFinished > 0) yield* log.append({ type: "warning", message })
          return unlogged
        }),
        recoverable: (path) =>
          infrastructureOnly(
            read("The records could not be read", async ({ store }) => (await recovery()).recoverable(store, path))
          ),
        recover: (id, options = {}) =>
          restore("The recovery could not finish", async (site) => (await recovery()).recover(site, id, options)),
        changes: (session) =>
          infrastructureOnly(
            read(
              "The session's changes could not be read",
              async (site) => (await summary()).changesOf(site, session)
            )
          ),
        files: (session) =>
          infrastructureOnly(
            read("The session's changes could not be read", async (site) => (await summary()).filesOf(site, session))
          ),
        revert: (...given) =>
          restore("The revert could not finish", async (site) => (await reverts()).revert(site, ...given)),
        unrevert: (...given) =>
          restore("The revert could not be taken back", async (site) => (await reverts()).unrevert(site, ...given)),
        remove: (session) =>
          infrastructureOnly(
            read(
              "The session's undo records could not be removed",
              ({ store }) => store.removeSession(store.folderOf(session))
            )
          )
      })
    })
  )
