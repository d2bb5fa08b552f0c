/** Reads a repository with plumbing commands. It writes nothing, fetches nothing, and starts no program that a setting names. */
import { execFile, spawn } from "node:child_process"
import { GraphError } from "../model/GraphError.ts"
import { withinOwnFolder } from "./ownFolder.ts"

export type Environment = Readonly<Record<string, string | undefined>>

export interface Git {
  /** Gives what the command prints. */
  readonly run: (...args: Array<string>) => Promise<string>
  /** The same, or undefined if the command answers no, by exiting with 1. */
  readonly ask: (...args: Array<string>) => Promise<string | undefined>
  /** Blobs come as they are stored, whatever the attributes say. */
  readonly readBlob: (id: string) => Promise<Uint8Array>
  readonly close: () => void
}

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024
const TIMEOUT_MS = 120_000

/** With these, which a hook inherits, git would look at another repository or read paths another way. */
const MISLEADING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|EXTERNAL_DIFF|TRACE.*|\w+_PATHSPECS)$/

const READING = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_NO_LAZY_FETCH: "1",
  // An older git starts the fetch all the same, and then finds no protocol allowed.
  GIT_ALLOW_PROTOCOL: "",
  LC_ALL: "C",
  MORTISE_GIT_EMPTY: ""
}

const PARTIAL = "This partial clone lacks some of the files, and a review never fetches. " +
  "Get them with: git fetch --refetch --no-filter"

export const openGit = async (root: string, given: Environment): Promise<Git> => {
  const env = { ...Object.fromEntries(Object.entries(given).filter(([name]) => !MISLEADING.test(name))), ...READING }
  const options = ["--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-c", "core.safecrlf=false"]

  // A worker of a fleet sets it.
  const isConfined = Boolean(given["MORTISE_GIT_CONFINED"])
  if (isConfined) options.push(`--git-dir=${root}/.git`, `--work-tree=${root}`)

  const execute = (args: ReadonlyArray<string>, mayDecline: boolean) =>
    new Promise<string | undefined>((resolve, reject) => {
      const limits = { maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS }
      execFile("git", [...options, ...args], { cwd: root, env, ...limits }, (error, stdout, stderr) => {
        if (!error) resolve(stdout)
        else if (mayDecline && error.code === 1) resolve(undefined)
        else reject(new GraphError("invalid", explain(root, error.code, stderr || error.message)))
      })
    })
  const start: typeof execute = (...call) =>
    isConfined ? withinOwnFolder(root, () => execute(...call)) : execute(...call)
  const run = async (...args: Array<string>) => await start(args, false) ?? ""
  const ask = (...args: Array<string>) => start(args, true)

  // Comparing the working tree would run the content filters. Unlike `-c`, this option can name a key that holds "=".
  const filters = await ask("config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process|required)$")
  for (const key of records(filters ?? "")) options.push(`--config-env=${key}=MORTISE_GIT_EMPTY`)

  let blobs: ReturnType<typeof blobReader> | undefined
  return {
    run,
    ask,
    readBlob(id) {
      blobs ??= blobReader(root, env, options)
      return blobs.read(id)
    },
    close: () => blobs?.close()
  }
}

/** Of output that `-z` has ended with NULs. */
export const records = (output: string): Array<string> => output.split("\0").slice(0, -1)

const explain = (root: string, code: unknown, said: string) => {
  if (code === "ENOENT") return "git is not installed, or not on PATH. A review needs git 2.31 or later."
  if (said.includes("not a git repository")) return `${root} is not in a git repository.`
  return /promisor|lazy fetch/.test(said) ? PARTIAL : `git failed: ${said.trim().slice(0, 500)}`
}

/** One process answers all requests, in order. Each answer is "ID blob SIZE", that many bytes, and a line end. */
const blobReader = (cwd: string, env: Environment, options: ReadonlyArray<string>) => {
  const child = spawn("git", [...options, "cat-file", "--batch"], { cwd, env, stdio: ["pipe", "pipe", "ignore"] })
  const waiting: Array<{ resolve(bytes: Uint8Array): void; reject(error: Error): void }> = []
  let chunks: Array<Buffer> = []
  let held = 0
  /** Joining the chunks is no use before there are this many bytes. */
  let needed = 0
  let hasEnded = false

  const end = () => {
    hasEnded = true
    for (const request of waiting.splice(0)) request.reject(new GraphError("invalid", PARTIAL))
  }
  child.on("error", end).on("close", end)
  child.stdin.on("error", () => {})
  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) return
    let rest = Buffer.concat(chunks)
    needed = 0
    for (let at = rest.indexOf("\n"); at !== -1; at = rest.indexOf("\n")) {
      const size = Number(rest.toString("latin1", 0, at).split(" ")[2])
      if (Number.isNaN(size)) return end()
      if (rest.length < at + size + 2) {
        needed = at + size + 2
        break
      }
      // A copy, since a worker thread may be handed the memory.
      waiting.shift()?.resolve(new Uint8Array(rest.subarray(at + 1, at + 1 + size)))
      rest = rest.subarray(at + size + 2)
    }
    chunks = [rest]
    held = rest.length
  })

  return {
    read: (id: string) =>
      new Promise<Uint8Array>((resolve, reject) => {
        waiting.push({ resolve, reject })
        if (hasEnded) end()
        else child.stdin.write(`${id}\n`)
      }),
    close: () => void child.stdin.end()
  }
}
