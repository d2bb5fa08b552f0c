/**
 * Runs git outside the sandbox, in a bare repository of the worker's own that no command can see. It is never pointed
 * at the working copy's `.git`, so it obeys no hook, setting or link there.
 */
import { toBytes } from "@mortise/adapters-snapshots/tree"
import type { Environment } from "@mortise/core"
import { spawn } from "node:child_process"
import { createHash } from "node:crypto"
import { deflateSync } from "node:zlib"
import { writeOut } from "./disk.ts"

const SILENCE_MS = 10 * 60_000
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024

export interface GitOptions {
  /** Bytes, as a string. */
  readonly input?: string
  /** A working tree, and the index to use with it. */
  readonly tree?: { readonly top: string; readonly index: string }
  readonly cwd?: string | undefined
  /** In place of an environment that leads to no setting of the user's. */
  readonly env?: Environment
  /** How long it may go without a word. */
  readonly silenceMs?: number
}

export class GitFailed extends Error {
  /** Both of its outputs. */
  readonly said: string
  constructor(said: string) {
    const lines = said.split(/[\r\n]+/).map((line) => line.replace(/\p{Cc}/gu, " ").trim()).filter(Boolean)
    const complaint = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1) ?? "git failed"
    super(complaint.replace(/^(fatal|error): /, "").replace(/\.$/, "").slice(0, 300))
    this.said = said
  }
}

export const STALLED = "it stopped answering"

/** For one operation, which `signal` ends. */
export class Git {
  readonly folder: string
  private readonly program: string
  private readonly signal: AbortSignal

  constructor(program: string, folder: string, signal: AbortSignal) {
    this.program = program
    this.folder = folder
    this.signal = signal
  }

  /** Gives its output as a string of bytes. */
  run(words: ReadonlyArray<string>, options: GitOptions = {}): Promise<string> {
    const { input = "", silenceMs = SILENCE_MS, tree } = options
    const env = options.env ?? {
      LC_ALL: "C",
      GIT_DIR: this.folder,
      GIT_WORK_TREE: tree?.top,
      GIT_INDEX_FILE: tree?.index,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_ALLOW_PROTOCOL: "none"
    }
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted()
      // In a session of its own it has no terminal for ssh to ask on, and can be ended with all that it starts.
      const child = spawn(this.program, words, { cwd: options.cwd ?? tree?.top ?? this.folder, env, detached: true })
      let [output, complaint] = ["", ""]
      let stopped: string | undefined
      const stop = (why: string) => {
        stopped ??= why
        try {
          if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL")
        } catch {
          // It has ended by itself.
        }
        // A helper that has left the group, such as ssh's master, may hold these open.
        child.stdout.destroy()
        child.stderr.destroy()
      }
      const silence = setTimeout(stop, silenceMs, STALLED)
      const abort = () => stop("it was interrupted")
      this.signal.addEventListener("abort", abort)
      child.stdout.on("data", (chunk: Buffer) => {
        silence.refresh()
        output += chunk.toString("latin1")
        if (output.length > MAX_OUTPUT_BYTES) stop("its output is larger than 256 MiB")
      })
      child.stderr.on("data", (chunk: Buffer) => {
        silence.refresh()
        complaint = (complaint + String(chunk)).slice(-20_000)
      })
      child.stdin.on("error", () => {}).end(input, "latin1")
      child.on("error", reject).on("close", (status) => {
        clearTimeout(silence)
        this.signal.removeEventListener("abort", abort)
        if (status === 0 && stopped === undefined) resolve(output)
        else reject(new GitFailed(stopped ?? `${output.slice(-2000)}\n${complaint}`))
      })
    })
  }

  /** For output whose items each end in NUL. */
  async list(words: ReadonlyArray<string>, options?: GitOptions): Promise<Array<string>> {
    return (await this.run(words, options)).split("\0").slice(0, -1)
  }

  /** Undefined if there is no such object. */
  resolve(name: string): Promise<string | undefined> {
    return this.run(["rev-parse", "--verify", "-q", name]).then((id) => id.trim(), () => undefined)
  }

  /** `like` is any id of this repository's, and tells its kind of hash. */
  writeObject(type: "commit" | "tree", content: string, like: string): string {
    const bytes = Buffer.from(`${type} ${content.length}\0${content}`, "latin1")
    const id = createHash(like.length === 64 ? "sha256" : "sha1").update(bytes).digest("hex")
    writeOut(toBytes(`${this.folder}/objects/${id.slice(0, 2)}/${id.slice(2)}`), deflateSync(bytes))
    return id
  }
}

export const withNuls = (items: Iterable<string>): string => Array.from(items, (item) => `${item}\0`).join("")
