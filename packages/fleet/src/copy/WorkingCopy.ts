/** A session's clone on one worker. Its saves let any other worker make the same one, with what undo needs. */
import { GitIndex, toBytes } from "@mortise/adapters-snapshots/tree"
import { outsidePrograms, projectKey, rootOf, stateOf, workingCopiesIn } from "@mortise/config"
import { type Environment, InfrastructureError, orUndefined, type PathNote, Paths } from "@mortise/core"
import { Effect, type Scope, Semaphore } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { fileURLToPath } from "node:url"
import { Blobs } from "../Blobs.ts"
import { checkOut, fetchBase, fetchStart, furnish, refreshIndex } from "./clone.ts"
import { textWithin } from "./disk.ts"
import { makeFolder } from "./folder.ts"
import { decodeText, encodeText } from "./format.ts"
import { Git } from "./Git.ts"
import { evenModes, ProjectFiles } from "./ProjectFiles.ts"
import { publish, type Published, type PublishOptions } from "./publish.ts"
import { Remote } from "./Remote.ts"
import { readSaves, restore } from "./restore.ts"
import { isEmptyBase, refusal, RepositoryError, type Source, sourceProblem } from "./Source.ts"
import { stage, type Staged } from "./stage.ts"
import { StateFiles } from "./StateFiles.ts"
import { upload } from "./upload.ts"

export { RepositoryError, type Source, sourceProblem } from "./Source.ts"

/** The most saves that a restore reads. */
const CHAIN_LENGTH = 50
const MAX_UNKEPT = 50

export interface CopyOptions {
  readonly session: string
  readonly source: Source
  /** The texts of earlier saves, the oldest first, from the last whole one on. */
  readonly saves: ReadonlyArray<string>
  /** `MORTISE_HOME`, which the agent must be given too. */
  readonly home: string
  /** For git's transport, and for the user's identity. */
  readonly env: Environment
  /** For this repository, over http or https: `TOKEN` or `USER:PASSWORD`, as a URL has it before its `@`. */
  readonly token?: string | undefined
}

export interface Save {
  readonly text: string
  /** Earlier saves are no longer needed. */
  readonly isWhole: boolean
}

export interface WorkingCopy {
  readonly root: string
  readonly base: string
  /** What the latest save left behind. Just after a move, that is what the model will miss. */
  readonly unkept: ReadonlyArray<PathNote>
  /** Sentences for the model, on what a worker's clone of this repository lacks. */
  readonly notes: ReadonlyArray<string>
  /**
   * Uploads what changed since the last save, in the files, the repository and undo's records. Undefined if nothing
   * did. `paths` are those that a file tool wrote, which are kept even in a folder such as `node_modules`.
   */
  save(paths?: ReadonlyArray<string>): Effect.Effect<Save | undefined, InfrastructureError>
  /**
   * Makes the branch's commit: the agent's own, and the rest in one more. It is safe to repeat, also from another
   * worker. The files and the `.git` at `root` stay as they are.
   */
  publish(options: PublishOptions): Effect.Effect<Published, RepositoryError | InfrastructureError>
  /** In place of the one that it was opened with. */
  setToken(token: string | undefined): void
  /** The change from the base, as a patch. */
  readonly diff: Effect.Effect<string, InfrastructureError>
}

/** Closing the scope deletes the copy, with all that the agent has stored for it. */
export const openCopy = Effect.fnUntraced(function*(
  options: CopyOptions
): Effect.fn.Return<WorkingCopy, RepositoryError | InfrastructureError, Blobs | Scope.Scope> {
  const { env, home, session, source } = options
  const problem = sourceProblem(source) ?? ownFolderProblem(options)
  if (problem !== undefined) return yield* refusal(problem)
  const blobs = yield* Blobs
  const lock = Semaphore.makeUnsafe(1)
  let remote = new Remote(source.repository, env, options.token)

  const folder = yield* Effect.acquireRelease(
    attempt("made", () => makeFolder(home, session)),
    (made) => Effect.promise(() => made.remove())
  )
  const root = `${folder.path}/work/${nameOf(source.repository)}`
  const program = outsidePrograms({ cwd: root, home, env }).find("git")
  if (program === undefined) return yield* new InfrastructureError({ message: "Git is not installed on this worker." })
  const gitFor = (signal: AbortSignal) => new Git(program, `${folder.path}/git`, signal)
  let knownIdentity: string | undefined
  const identityBy = async (git: Git) => {
    knownIdentity ??= await remote.identity(git)
    return knownIdentity
  }

  const { base, index, last, notes, saved, stateFolder } = yield* attempt("made", async (signal, run) => {
    const git = gitFor(signal)
    const last = options.saves.map(decodeText).at(-1)
    const get = (hash: string) => run(blobs.get(session, hash))
    const saved = await readSaves(last?.blob, get)
    const fetching = last
      ? fetchBase(git, remote, last.base).then((base) => ({ base }))
      : fetchStart(git, remote, source)
    const start = await fetching.catch((error: unknown) => Promise.reject(remote.explain(error)))
    const { base } = start
    await checkOut(git, root, base)
    const top = toBytes(`${root}/`)
    const index = new GitIndex(isEmptyBase(base) ? undefined : Fs.readFileSync(`${root}/.git/index`), base.length / 2)
    evenModes(root, index)
    const notes = notesOn(top, index)
    const stateFolder = stateOf({ cwd: root, home })
    Fs.mkdirSync(stateFolder, { mode: 0o700 })
    if (!last) await furnish(git, root, source, start, await identityBy(git))
    await restore([[top, saved.files], [toBytes(`${stateFolder}/`), saved.state]], get, saved.small)
    if (saved.files.has(".git/index")) await refreshIndex(git, root)
    return { base, index, last: last?.blob, notes, saved, stateFolder }
  })

  const scratch = `${folder.path}/watch`
  const project = new ProjectFiles({ root, scratch, base, index, saved: saved.files, named: saved.named })
  const records = new StateFiles(stateFolder, projectKey({ cwd: root, home }), saved.state)
  const [files, state] = [project.area, records.area]
  yield* Effect.addFinalizer(() => Semaphore.withPermit(lock, Effect.sync(() => project.close())))
  yield* attempt("made", async () => {
    await project.start()
    await records.start()
  })
  // By itself, what a new `.git` was furnished with is no change.
  const furnished = new Map(Array.from(files.unsaved, (path) => [path, files.seen.get(path)?.id]))
  const small = new Set(saved.small.keys())
  saved.small.clear()
  let chain = { last, length: saved.count, unkept: saved.unkept }

  const hasChanged = (unkept: ReadonlyArray<PathNote>) =>
    state.unsaved.size > 0 ||
    [...files.unsaved].some((path) => !furnished.has(path) || furnished.get(path) !== files.seen.get(path)?.id) ||
    unkept.some(({ path }) => !chain.unkept.some((known) => known.path === path))

  const prepareSave = (written: ReadonlyArray<string>) =>
    attempt("saved", async (_, run) => {
      await project.look({ written })
      await records.look()
      const unkept = [...project.unkept, ...records.unkept].slice(0, MAX_UNKEPT)
      if (!hasChanged(unkept)) return undefined
      const after = chain.length < CHAIN_LENGTH ? chain.last : undefined
      const put = (bytes: Uint8Array) => run(blobs.put(session, bytes))
      const order = { files, state, small, put, unkept, named: [...project.named], ...after && { after } }
      const { blob, commit } = await upload(order)
      return (): Save => {
        commit()
        furnished.clear()
        chain = { last: blob, length: after ? chain.length + 1 : 1, unkept }
        return { text: encodeText(base, blob), isWhole: after === undefined }
      }
    })

  let lastStaged: { readonly revision: number; readonly staged: Staged } | undefined
  const withStaged = <A>(verb: string, use: (git: Git, staged: Staged, run: Run) => Promise<A>) =>
    Semaphore.withPermit(
      lock,
      attempt(verb, async (signal, run) => {
        await project.look({ isThorough: true })
        const git = gitFor(signal)
        const { revision } = files
        if (lastStaged?.revision !== revision) lastStaged = { revision, staged: await stage(git, files, base) }
        return use(git, lastStaged.staged, run)
      })
    )

  return {
    root,
    base,
    notes,
    get unkept() {
      return chain.unkept
    },
    save: (paths = []) =>
      Semaphore.withPermit(lock, Effect.map(ofThisWorker(prepareSave(paths)), (commit) => commit?.())),
    publish: (publishOptions) =>
      withStaged("published", (git, staged, run) => {
        const identity = () => identityBy(git)
        const isHeld = () => run(publishOptions.isHeld ?? Effect.succeed(true))
        const { branch } = source
        return publish({ git, remote, session, base, branch, staged, state, identity, isHeld }, publishOptions)
      }),
    setToken(token) {
      remote = new Remote(source.repository, env, token)
    },
    diff: ofThisWorker(withStaged("compared with its base", async (git, { from, tree }) => {
      return Buffer.from(await git.run(["diff-tree", "-p", "-M", "--binary", from, tree]), "latin1").toString()
    }))
  }
})

type Run = <A>(effect: Effect.Effect<A, InfrastructureError>) => Promise<A>

/** An interruption waits for the work to stop, so that none goes on in a folder that is being deleted. */
const attempt = <A>(verb: string, work: (signal: AbortSignal, run: Run) => Promise<A>) =>
  Effect.flatMap(
    Effect.context<never>(),
    (services) =>
      Effect.callback<A, RepositoryError | InfrastructureError>((resume) => {
        const stopping = new AbortController()
        const { signal } = stopping
        const fail = (error: unknown) => {
          if (error instanceof RepositoryError || error instanceof InfrastructureError) {
            return resume(Effect.fail(error))
          }
          const cause = error instanceof Error ? error.message : String(error)
          resume(Effect.fail(new InfrastructureError({ message: `The working copy cannot be ${verb}: ${cause}.` })))
        }
        const settled = work(signal, (effect) => Effect.runPromiseWith(services)(effect, { signal }))
          .then((result) => resume(Effect.succeed(result)), fail)
        return Effect.promise(() => {
          stopping.abort()
          return settled
        })
      })
  )

/** For work that does not reach the source repository. */
const ofThisWorker = <A>(effect: Effect.Effect<A, RepositoryError | InfrastructureError>) =>
  Effect.catchTag(effect, "RepositoryError", Effect.die)

/** Another session's files are not to be had by naming its folder as a repository. */
const ownFolderProblem = ({ home, source: { repository } }: CopyOptions) => {
  const path = repository.startsWith("/") ? repository : orUndefined(() => fileURLToPath(repository))
  return path !== undefined && Paths.isWithin(rootOf({ cwd: path }), workingCopiesIn({ home }))
    ? `${repository} is a session's working copy, which no other session may start from.`
    : undefined
}

/** Builds and tools take a project's name from its folder's. */
const nameOf = (repository: string) =>
  Path.basename(repository.replaceAll(":", "/").replace(/\/?\.git\/*$/, "")).replace(/[^\w.-]|^[.-]/g, "_").slice(
    0,
    60
  ) ||
  "repository"

const notesOn = (top: string, { paths }: GitIndex) => {
  const notes: Array<string> = []
  if (paths.includes(".gitmodules")) {
    notes.push("Submodules are not checked out. Of a submodule, only the commit that it stands at is published.")
  }
  const attributes = paths.filter((path) => Path.basename(path) === ".gitattributes")
  if (attributes.some((path) => textWithin(top, path).includes("filter=lfs"))) {
    notes.push("Files that Git LFS stores are checked out as pointers. What you put in their place is published.")
  }
  return notes
}
