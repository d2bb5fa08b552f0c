/** Starting one process in a session of its own, on a pipe or on a pseudo-terminal. */
import { type Command, type CommandExit, InfrastructureError } from "@mortise/core"
import { Effect } from "effect"
import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import type { Socket } from "node:net"
import { constants } from "node:os"
import type { Readable } from "node:stream"
import { StringDecoder } from "node:string_decoder"
import type { Environment } from "../options.ts"

export interface ChildOptions extends Pick<Command, "argv" | "cwd" | "stdin" | "onOutput" | "onErrorOutput"> {
  readonly bash: string
  readonly env: Environment
  readonly onExit: (exit: CommandExit | InfrastructureError) => void
  /** Its output has ended, which may be long after its exit if it left something in the background. */
  readonly onClose: () => void
}

export interface Child {
  readonly pid: number | undefined
  /** Lets it begin. Until then it does nothing, and it gives up if Mortise dies. */
  release(): void
  type(text: string): void
  endInput(): void
  /** Later output is read and dropped, so that a background server does not block or die on its next line. */
  detach(): void
}

/** node-pty lets every later child inherit its terminals, through which a confined command could type into a free one. */
const CLOSE_OTHER_FILES = 'for fd in /dev/fd/*; do fd=${fd##*/}; ((fd > 2)) && eval "exec $fd>&-"; done'

/**
 * Node connects a child through a socket, which Linux cannot reopen, so `echo > /dev/stderr` would fail.
 * A `cat` in between gives the command one real pipe for both streams, which also keeps them in order.
 * It ignores SIGTERM so as to pass on what a command prints while it stops.
 */
const THROUGH_PIPE = "exec > >(trap '' TERM; PATH=/usr/bin:/bin:$PATH; exec cat 2> /dev/null)"

/** With `-p`, bash takes no start-up file and no functions from the environment. */
const wrapped = (script: string, argv: ReadonlyArray<string>) => [
  "--norc",
  "-p",
  "-c",
  `${CLOSE_OTHER_FILES}; ${script}`,
  "bash",
  ...argv
]

export const startOnPipe = (
  { argv, bash, cwd, env, onClose, onErrorOutput, onExit, onOutput, stdin }: ChildOptions
): Child => {
  const input = stdin === undefined ? "/dev/null" : "<(PATH=/usr/bin:/bin:$PATH; exec cat 2> /dev/null)"
  const script = `read -r || exit; exec < ${input}; ${THROUGH_PIPE}${onErrorOutput ? "" : " 2>&1"}; exec -- "$@"`
  const child = spawn(bash, wrapped(script, argv), {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", onErrorOutput ? "pipe" : "ignore"]
  })
  child.on("error", (error) => onExit(cannotStart(error)))
  child.on("exit", (code, signal) => onExit(signal ? { type: "killed", signal } : { type: "exited", code: code ?? 0 }))
  child.on("close", onClose)
  readText(child.stdout, onOutput)
  if (onErrorOutput) readText(child.stderr, onErrorOutput)
  return {
    pid: child.pid,
    release: () => void child.stdin?.on("error", () => {}).write("\n"),
    type: (text) => void child.stdin?.write(text),
    endInput: () => void child.stdin?.end(),
    detach() {
      for (const stream of [child.stdout, child.stderr]) {
        void (stream?.removeAllListeners("data").resume() as Socket | undefined)?.unref()
      }
    }
  }
}

/** Under a flood, strings as large as Node's own chunks make V8 grow its heap by three times as much. */
const PIECE_BYTES = 8192

const readText = (stream: Readable | null, onText: (text: string) => void) => {
  const decoder = new StringDecoder()
  const pass = (text: string) => {
    if (text !== "") onText(text)
  }
  stream?.on("end", () => pass(decoder.end())).on("data", (bytes: Buffer) => {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) pass(decoder.write(bytes.subarray(at, at + PIECE_BYTES)))
  })
}

/**
 * node-pty drops what it has not yet read when its child exits. So the child outlives the command, and ends the output
 * with a mark that holds the status. It is an escape sequence that terminals ignore.
 */
const markingEnd = (mark: string) =>
  `trap : INT QUIT; exec 3>&2 2> /dev/null; (exec -- "$@" 2>&3 3>&-); printf '\\033]7770;${mark};%s\\007' $?; ` +
  "PATH=/usr/bin:/bin:$PATH; exec sleep 10"

/** Loads the native module, and returns a way to start a child on a terminal of this size. */
export const onTerminal = ({ columns, rows }: NonNullable<Command["terminal"]>) =>
  Effect.map(
    Effect.tryPromise({
      try: () => import("@lydell/node-pty"),
      catch: (error) =>
        new InfrastructureError({
          message: `The package @lydell/node-pty did not load (${String(error).split("\n")[0]}). ` +
            "It may have no build for this platform."
        })
    }),
    (pty) => ({ argv, bash, cwd, env, onClose, onExit, onOutput }: ChildOptions): Child => {
      const mark = randomUUID()
      const child = pty.spawn(bash, wrapped(markingEnd(mark), argv), {
        name: "xterm-256color",
        cols: columns,
        rows,
        cwd,
        env: Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined))
      })
      const endMark = new RegExp(`${mark};(\\d+)\\x07`)
      let recent = ""
      let ended: CommandExit | undefined
      const listener = child.onData((text) => {
        onOutput(text)
        recent = recent.slice(-64) + text
        const code = ended ? undefined : endMark.exec(recent)?.[1]
        if (code === undefined) return
        ended = exitThroughWrapper(Number(code))
        child.kill("SIGKILL")
      })
      let open = true
      child.onExit(({ exitCode, signal }) => {
        open = false
        onExit(ended ?? (signal ? { type: "killed", signal: signalName(signal) } : { type: "exited", code: exitCode }))
        onClose()
      })
      return {
        pid: child.pid,
        release() {},
        type(text) {
          if (open) child.write(text)
        },
        endInput() {},
        detach: () => listener.dispose()
      }
    }
  )

/** These are the ones that no program means as a code. */
const FATAL_SIGNALS = [1, 2, 6, 9, 11, 15, 25]

/** A wrapper reports a death by signal as 128 more than its number. */
export const exitThroughWrapper = (code: number): CommandExit =>
  FATAL_SIGNALS.includes(code - 128) ? { type: "killed", signal: signalName(code - 128) } : { type: "exited", code }

const signalName = (number: number) =>
  Object.entries(constants.signals).find(([, known]) => known === number)?.[0] ?? `signal ${number}`

export const cannotStart = (error: unknown): InfrastructureError =>
  new InfrastructureError({
    message: `bash could not be started (${
      error instanceof Error ? error.message : String(error)
    }). Install it and put it on PATH.`
  })
