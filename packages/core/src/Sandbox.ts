import { Context, Effect, Layer, Schema, type Stream } from "effect"
import type { Duplex } from "node:stream"
import type { InfrastructureError } from "./errors.ts"
import type { Advice } from "./parts/Advice.ts"

const NO_COMMANDS = "This host runs no commands."

/** Where commands run. Every tool that starts a process goes through it. */
export class Sandbox extends Context.Service<Sandbox, {
  /** The layer in force. Finding out may take a trial run, so it waits until someone asks. */
  readonly status: Effect.Effect<SandboxStatus>
  /** The same, if it is known without that. */
  readonly statusSoFar?: () => SandboxStatus | undefined
  /**
   * Runs a program until it exits. A timeout or an interruption ends its whole process tree. What it leaves in the
   * background ends with it where it is confined, and otherwise when the layer closes.
   */
  run(command: Command): Effect.Effect<CommandExit, InfrastructureError>
  /** Works out `blocked` for a step of a command that is still running, such as one line typed into a shell. */
  diagnose(step: Step): Effect.Effect<string | undefined>
  /** Works out `withheld` for such a step, of a command that started under the present `Clearance`. */
  withheld(step: Step): Effect.Effect<ReadonlyArray<string> | undefined>
  /** Which of these absolute paths are kept from a command that runs unasked in `root`, whether or not a layer is in force. */
  protections(root: string, paths: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<Protection>>
  /**
   * Runs an approved write of protected files, so that it is not taken for the doing of a command that runs beside it.
   * Before and after, it ends each such command that has lost a protection.
   */
  vouchFor<A, E, R>(write: Effect.Effect<A, E, R>): Effect.Effect<A, E, R>
  /** For a layer whose commands have a network of their own. */
  readonly servers?: {
    /** Those that the user can open. It looks for new ones first, and tells their commands' `onNews`. */
    readonly list: Effect.Effect<ReadonlyArray<PublishedServer>>
    /** To a command's server, by either of its ports. Undefined if no command listens there. */
    connect(port: number): Effect.Effect<Duplex | undefined>
  } | undefined
}>()("@mortise/core/Sandbox") {
  /** For a host without one. Every program is missing. */
  static readonly layerNone = Layer.succeed(Sandbox, {
    status: Effect.succeed({ confined: false, layer: "none", detail: NO_COMMANDS }),
    run: ({ onOutput, onErrorOutput = onOutput }) =>
      Effect.sync(() => {
        onErrorOutput(`${NO_COMMANDS}\n`)
        return { type: "exited", code: 127 } as const
      }),
    diagnose: () => Effect.undefined,
    withheld: () => Effect.undefined,
    protections: () => Effect.succeed([]),
    vouchFor: (write) => write
  })
}

export interface PublishedServer {
  /** Where commands find it. */
  readonly port: number
  /** Where the user finds it on this machine's loopback: the same, unless that was taken. */
  readonly hostPort: number
}

/** A host that a confined command connects to, and that the settings do not list. */
export interface HostRequest {
  /** With its port, unless that is 80 or 443. */
  readonly host: string
  /** If it is one of the user's package registries, all of them. */
  readonly registries?: ReadonlyArray<string> | undefined
  /** Otherwise only an earlier approval can allow it. */
  readonly mayAsk: boolean
}

/** Policy sets it around a call's execution, and the sandbox reads it when a command starts. A refusal gives a sentence. */
export const HostGate = Context.Reference<
  (request: HostRequest) => Effect.Effect<{ readonly allowed: boolean; readonly reason: string }, InfrastructureError>
>("@mortise/core/HostGate", {
  defaultValue: () => () => Effect.succeed({ allowed: false, reason: "It is not in the setting sandbox.allowedHosts." })
})

export interface Step extends Pick<Command, "argv" | "cwd" | "writable"> {
  readonly output: string
  readonly exit: CommandExit
}

export interface Protection {
  readonly path: string
  /** A clause, such as "git runs it as a hook". */
  readonly reason: string
  /** The least `Clearance.files` under which it can be written, if there is one. */
  readonly liftedBy: "packages" | "dependencies" | "all" | undefined
}

export interface SandboxStatus {
  readonly confined: boolean
  /** The layer's name, such as "bubblewrap" or "none". */
  readonly layer: string
  /** What it allows, or why there is none. */
  readonly detail: string
}

export interface Command {
  /** The program is looked up on PATH. One that is missing exits with 127. */
  readonly argv: ReadonlyArray<string>
  /** Absolute. */
  readonly cwd: string
  /** The absolute folders that it may write, as far as the `Clearance` goes: the workspace root, as a rule. */
  readonly writable: ReadonlyArray<string>
  /** Added to the layer's environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>
  /** No limit unless given. */
  readonly timeoutMs?: number | undefined
  /** Runs it with the user's own rights. The tool must declare this in its `access`, so that policy can ask. */
  readonly unsandboxed?: boolean | undefined
  /** Where it is not confined, no search path of its environment leads to where commands can write. */
  readonly avoidsProject?: boolean | undefined
  /** It goes on beside later commands, which may connect to what it serves. */
  readonly lasting?: boolean
  /**
   * For a job or a terminal, whose servers are then opened to the user. It receives a sentence for each of them, and for
   * each connection that is refused.
   */
  readonly onNews?: ((sentence: string) => void) | undefined
  /** What it leaves in the background ends with it even where it is not confined. */
  readonly leavesNothing?: boolean
  /** Its standard input, which is otherwise empty. A stream is passed on as it comes. */
  readonly stdin?: string | Stream.Stream<string> | undefined
  /** Gives it a pseudo-terminal instead, with `input` typed into it. */
  readonly terminal?: { readonly columns: number; readonly rows: number; readonly input: Stream.Stream<string> }
  /** Receives standard output and standard error, in the order written, cut between characters. */
  readonly onOutput: (text: string) => void
  /** Receives standard error instead, where there is no terminal. */
  readonly onErrorOutput?: (text: string) => void
}

export type CommandExit =
  & (
    | { readonly type: "exited"; readonly code: number }
    | { readonly type: "killed"; readonly signal: string }
    | { readonly type: "timeout"; readonly afterMs: number }
  )
  & {
    /** What the sandbox seems to have refused, going by the output: "a write outside the workspace". */
    readonly blocked?: string | undefined
    /** What the sandbox itself did, in sentences: it refused hosts, set files aside, or ended the command. */
    readonly notice?: string | undefined
    /** The secret files and variables that it did not get, the likeliest first, if it may have missed them. */
    readonly withheld?: ReadonlyArray<string> | undefined
  }

/** The optional argument by which a model asks to run a call outside the sandbox. */
export const Unsandboxed = Schema.optionalKey(
  Schema.Boolean.annotate({ description: "Ask the user to run it outside the sandbox" })
)

/** For the end of a result: what the sandbox blocked, if anything, and what to do about it. */
export const describeBlock = (
  { blocked, notice, withheld }: Pick<CommandExit, "blocked" | "notice" | "withheld">,
  { stayInSandbox }: Advice = {}
): string => {
  const next = stayInSandbox ?? "If the task needs it, call again with unsandboxed: true, which asks the user."
  const seeming = blocked && `The sandbox seems to have blocked ${blocked}. ${next}`
  const secrets = withheld &&
    `${describeWithheld(withheld)} If it needs one, call again with secrets: ${
      JSON.stringify(withheld.slice(0, 1))
    }, ` +
      "which asks the user."
  return [seeming, secrets, notice].flatMap((text) => (text ? `[${text}]\n` : [])).join("")
}

const MAX_NAMED_SECRETS = 8

export const describeWithheld = (names: ReadonlyArray<string>): string => {
  const more = names.length > MAX_NAMED_SECRETS ? ` and ${names.length - MAX_NAMED_SECRETS} more` : ""
  return `Secrets were withheld from it: ${names.slice(0, MAX_NAMED_SECRETS).join(", ")}${more}.`
}

/** Of a call that was to run a command: whether it did, rather than being refused. It reads what `describeExit` writes. */
export const hasCommandRun = ({ content, isError }: { readonly content: string; readonly isError: boolean }): boolean =>
  !isError || /\[(Timed out after|Killed by) /.test(content)

/** For the end of a result: how a command ended, after anything that the sandbox blocked. */
export const describeExit = (exit: CommandExit, advice?: Advice): string =>
  `${describeBlock(exit, advice)}[${
    exit.type === "exited"
      ? `exit code ${exit.code}`
      : exit.type === "killed"
      ? `Killed by ${exit.signal}.`
      : `Timed out after ${exit.afterMs} ms, and was stopped.`
  }]`
