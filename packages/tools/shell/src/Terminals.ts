/** The lasting shells of one session, by name. They end when the layer closes. */
import {
  Advice,
  byteLength,
  Clearance,
  type Command,
  describeExit,
  makeTailBuffer,
  Sandbox,
  ToolFailure
} from "@mortise/core"
import { Cause, Context, Effect, Exit, Fiber, Layer, type Scope } from "effect"
import { makeNews } from "./news.ts"
import { makeScreen } from "./screen.ts"

export class Terminals extends Context.Service<Terminals, {
  open(name: string, place: Place): Effect.Effect<Shell, ToolFailure, Sandbox>
  readonly shells: ReadonlyMap<string, Shell>
  close(name: string): Effect.Effect<void>
}>()("@mortise/tools-shell/Terminals") {
  static readonly layer = Layer.effect(
    Terminals,
    Effect.map(Effect.scope, (scope) => {
      const shells = new Map<string, Shell>()
      return {
        shells,
        open: (name, place) =>
          shells.size >= MAX_SHELLS
            ? Effect.fail(new ToolFailure({ message: `${MAX_SHELLS} terminals are open. Terminate one first.` }))
            : Effect.tap(startShell(place, scope), (shell) => Effect.sync(() => shells.set(name, shell))),
        close: (name) =>
          Effect.andThen(shells.get(name)?.stop ?? Effect.void, Effect.sync(() => void shells.delete(name)))
      }
    })
  )
}

type Place = Pick<Command, "cwd" | "writable" | "unsandboxed">

export interface Shell {
  readonly place: Place
  /** What it started under, and keeps. */
  readonly clearance: Clearance
  /** Types a line, or a single control character. */
  enter(text: string): void
  /** Waits until it wants input, or until the time is up, and gives what it has shown since the last look. */
  look(waitMs: number): Effect.Effect<{ readonly text: string; readonly news: string; readonly state: ShellState }>
  /** Succeeds once it is back at its prompt, or has ended. */
  readonly idle: Effect.Effect<void>
  readonly stop: Effect.Effect<void>
}

export type ShellState =
  | { readonly type: "prompt"; readonly exitCode: number }
  | { readonly type: "asking" | "running" }
  | { readonly type: "ended"; readonly note: string }

const MAX_SHELLS = 8
const MAX_UNREAD_BYTES = 256 * 1024
const POLL_MS = 25
const IDLE_POLL_MS = 200
/** A program that leaves the cursor in mid-line and then falls silent for this long is taken to be asking. */
const QUIET_MS = 600

/**
 * Stands in for PS0 in bash 3.2, which macOS has: a trap marks the next command's start, in a subshell too, and removes
 * itself. That bash takes no paste either, so a tab must not complete.
 */
const WITHOUT_PS0 = "bind 'set disable-completion on' 2> /dev/null; set -T; " +
  `trap 'trap - DEBUG; set +T; printf "\\033]133;C\\007" > /dev/tty' DEBUG`

/** The prompt carries the mark by which terminals learn that a command has ended, and with what status. */
const SHELL_VARIABLES = {
  PROMPT_COMMAND: "printf '\\033]133;D;%s\\007' $?; PS1='$ '; " +
    `[[ $BASH_VERSINFO -gt 4 && \${PS0-} ]] || { ${WITHOUT_PS0}; }`,
  // A line that was typed ahead begins without `enter` knowing.
  PS0: "\\e]133;C\\a",
  HISTFILE: "/dev/null",
  INPUTRC: "/dev/null",
  BASH_SILENCE_DEPRECATION_WARNING: "1"
}

const startShell = Effect.fnUntraced(
  function*(place: Place, scope: Scope.Scope): Effect.fn.Return<Shell, never, Sandbox> {
    let unread = makeTailBuffer(MAX_UNREAD_BYTES)
    let unreadBytes = 0
    const screen = yield* makeScreen((text) => {
      unread.push(text)
      unreadBytes += byteLength(text)
    })
    const { emulator } = screen
    let state: ShellState = { type: "running" }
    let quietMs = 0
    /** A look at what has been seen already must wait: a slow step such as `Building...` only seems to ask. */
    let hasNews = true
    const cursor = () =>
      `${emulator.buffer.active.baseY + emulator.buffer.active.cursorY} ${emulator.buffer.active.cursorX}`
    /** A line that was typed ahead may have been echoed long ago. Its command then begins behind the shell's own prompt. */
    let begunAt = ""
    emulator.onWriteParsed(() => void (quietMs = 0))
    emulator.parser.registerOscHandler(133, (mark) => {
      if (/^D;\d+$/.test(mark) && state.type !== "ended") state = { type: "prompt", exitCode: Number(mark.slice(2)) }
      if (mark === "C" && state.type === "prompt") state = { type: "running" }
      if (mark === "C") begunAt = cursor()
      return true
    })

    const [sandbox, advice] = [yield* Sandbox, yield* Advice]
    const ofSandbox = makeNews()
    const fiber = yield* Effect.forkIn(
      sandbox.run({
        ...place,
        ...screen.attended,
        onOutput(text) {
          hasNews = true
          // The emulator reads it later, and a poll may come between.
          quietMs = 0
          screen.attended.onOutput(text)
        },
        argv: ["bash", "--norc", "--noprofile", "+H", "-i"],
        lasting: true,
        onNews: ofSandbox.add,
        env: SHELL_VARIABLES
      }),
      scope
    )
    fiber.addObserver((exit) => {
      state = {
        type: "ended",
        note: Exit.isSuccess(exit) ? describeExit(exit.value, advice) : `[${String(Cause.squash(exit.cause))}]`
      }
    })

    const isAsking = () => {
      const { active, normal } = emulator.buffer
      return quietMs >= QUIET_MS && ((active.cursorX > 0 && cursor() !== begunAt) || active !== normal)
    }

    return {
      place,
      clearance: yield* Clearance,
      idle: Effect.whileLoop({
        while: () => state.type !== "prompt" && state.type !== "ended",
        body: () => Effect.sleep(IDLE_POLL_MS),
        step() {}
      }),
      stop: Fiber.interrupt(fiber),
      enter(text) {
        if (state.type === "prompt") state = { type: "running" }
        quietMs = 0
        hasNews = true
        const lines = text.replace(/\r?\n$/, "").replace(/\r?\n/g, "\r")
        if (text.length === 1 && text < " ") screen.type(text)
        // As a paste, several lines are one command, and a tab is a tab.
        else if (emulator.modes.bracketedPasteMode && /[\r\t]/.test(lines)) screen.type(`\x1b[200~${lines}\x1b[201~\r`)
        else screen.type(`${lines}\r`)
      },
      look: Effect.fnUntraced(function*(waitMs) {
        // A moment's quiet after the mark lets the prompt be drawn, and lines that were typed ahead begin.
        const isDone = () =>
          state.type === "ended" || (state.type === "prompt" && quietMs >= 2 * POLL_MS) || (hasNews && isAsking())
        const poll = Effect.whileLoop({
          while: () => !isDone(),
          body: () => Effect.sleep(POLL_MS),
          step: () => (quietMs += POLL_MS)
        })
        yield* Effect.timeoutOption(poll, waitMs)
        // Settling is a write, and so ends the quiet.
        const wasAsking = isAsking()
        yield* screen.settle
        screen.markRead()
        hasNews = false
        const text = `${
          unreadBytes > MAX_UNREAD_BYTES ? "[Earlier output was dropped.]\n" : ""
        }${unread.text()}${screen.rest()}`
        unread = makeTailBuffer(MAX_UNREAD_BYTES)
        unreadBytes = 0
        if (sandbox.servers) yield* sandbox.servers.list
        const news = state.type === "ended" ? "" : ofSandbox.text()
        ofSandbox.clear()
        return { text, news, state: wasAsking && state.type === "running" ? { type: "asking" } : state }
      })
    }
  }
)
