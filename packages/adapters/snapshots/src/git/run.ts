/**
 * Runs git's plumbing on one of the user's repositories. That happens outside the sandbox, so git is kept from starting
 * any program that a setting names: no hook, no file monitor, no filter and no transport.
 */
import { spawn } from "node:child_process"
import { toText } from "../files.ts"
import type { Repository } from "./Repository.ts"

const TIMEOUT_MS = 120_000

const SETTINGS = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", ""],
  // Otherwise git shows an entry as not skipped as soon as its file is there.
  ["sparse.expectFilesOutsideOfPatterns", "true"]
]

export interface GitOptions {
  /** Bytes as a string, or a descriptor to read. */
  readonly input?: string | number
  /** A descriptor that gets the output. */
  readonly output?: number
  readonly settings?: ReadonlyArray<readonly [name: string, value: string]>
}

/** Rejects with git's own first line of complaint. */
export const git = (repository: Repository, words: ReadonlyArray<string>, options: GitOptions = {}) =>
  new Promise<Buffer>((resolve, reject) => {
    const { input = "", output = "pipe" } = options
    const settings = [...SETTINGS, ...options.settings ?? []]
    if (repository.git === undefined) return reject(new Error("git is not installed"))
    const child = spawn(repository.git, words.map(toText), {
      cwd: toText(repository.top),
      stdio: [typeof input === "number" ? input : "pipe", output, "pipe"],
      timeout: TIMEOUT_MS,
      env: {
        LC_ALL: "C",
        GIT_LITERAL_PATHSPECS: "1",
        GIT_DIR: toText(repository.own),
        GIT_WORK_TREE: toText(repository.top),
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_ALLOW_PROTOCOL: "none",
        GIT_NO_LAZY_FETCH: "1",
        GIT_NO_REPLACE_OBJECTS: "1",
        GIT_OPTIONAL_LOCKS: "0",
        GIT_CONFIG_COUNT: `${settings.length}`,
        ...Object.fromEntries(
          settings.flatMap(([name, value], at) => [[`GIT_CONFIG_KEY_${at}`, name], [`GIT_CONFIG_VALUE_${at}`, value]])
        )
      }
    })
    const chunks: Array<Buffer> = []
    let complaint = ""
    child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk))
    child.stderr?.on("data", (chunk: Buffer) => complaint += String(chunk))
    child.stdin?.on("error", () => {}).end(String(input), "latin1")
    child.on("error", reject).on("close", (status) => {
      if (status === 0) resolve(Buffer.concat(chunks))
      else reject(new Error(complaint.trim().split("\n")[0] || `git ${words[0]} failed`))
    })
  })

export const gitLines = async (...given: Parameters<typeof git>): Promise<Array<string>> =>
  (await git(...given)).toString("latin1").split("\n").filter((line) => line !== "")

export const asLines = (lines: Iterable<string>): string => Array.from(lines, (line) => `${line}\n`).join("")
