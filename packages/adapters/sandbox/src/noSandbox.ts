/** Runs commands straight on the host, with the user's own rights. */
import { type Command, type CommandExit, InfrastructureError, Sandbox } from "@mortise/core"
import { Deferred, Effect, Exit, Layer } from "effect"
import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import type { Socket } from "node:net"
import { endTrees, pause, TAG } from "./processTree.ts"

export interface NoSandboxOptions {
  /** The whole environment of each command. */
  readonly env: Readonly<Record<string, string | undefined>>
}

/**
 * Node connects a child through a socket, which Linux cannot reopen, so `echo > /dev/stderr` would fail.
 * A `cat` in between gives the command one real pipe for both streams, which also keeps them in order.
 * It ignores SIGTERM so as to pass on what a command prints while it stops.
 */
const THROUGH_PIPE = "exec > >(trap '' TERM; exec cat) 2>&1; exec \"$@\""

/** How long to wait for the end of the output, which never comes while a background process holds the pipe. */
const DRAIN_MS = 500

export const layerNoSandbox = ({ env }: NoSandboxOptions): Layer.Layer<Sandbox> =>
  Layer.effect(
    Sandbox,
    Effect.gen(function*() {
      /** Commands whose pipe is still open. Their process ids cannot be reused while its `cat` lives. */
      const running = new Set<number>()
      yield* Effect.addFinalizer(() => endTrees(running))

      const start = ({ argv, cwd, env: added, onErrorOutput, onOutput }: Command) => {
        const tag = randomUUID()
        const child = spawn("bash", [
          "--norc",
          "-c",
          onErrorOutput ? THROUGH_PIPE.replace(" 2>&1", "") : THROUGH_PIPE,
          "bash",
          ...argv
        ], {
          cwd,
          env: { ...env, ...added, PWD: cwd, [TAG]: tag },
          detached: true,
          stdio: ["ignore", "pipe", "pipe"]
        })
        const exited = Deferred.makeUnsafe<CommandExit, InfrastructureError>()
        const drained = Deferred.makeUnsafe<void>()
        const leaders = new Set(child.pid === undefined ? [] : [child.pid])
        for (const pid of leaders) running.add(pid)
        child.on("error", (error) => Deferred.doneUnsafe(exited, Exit.fail(cannotStart(error))))
        child.on(
          "exit",
          (code, signal) =>
            Deferred.doneUnsafe(
              exited,
              Exit.succeed(signal ? { type: "killed", signal } : { type: "exited", code: code ?? 0 })
            )
        )
        child.on("close", () => {
          for (const pid of leaders) running.delete(pid)
          Deferred.doneUnsafe(drained, Exit.void)
        })
        child.stderr.setEncoding("utf8").on("data", onErrorOutput ?? onOutput)
        child.stdout.setEncoding("utf8").on("data", onOutput)
        // Later output is read and dropped, so that a background server does not block or die on its next line.
        const detach = () => void (child.stdout.off("data", onOutput).resume() as Socket).unref()
        return { leaders, tag, exited, drained, detach }
      }

      const run = (command: Command) =>
        Effect.acquireUseRelease(
          Effect.try({ try: () => start(command), catch: cannotStart }),
          Effect.fnUntraced(function*({ drained, exited, leaders, tag }) {
            const afterMs = command.timeoutMs ?? 2 ** 31 - 1
            const timeout = Effect.as(pause(afterMs), { type: "timeout", afterMs } as const)
            const exit: CommandExit = yield* Effect.raceFirst(Deferred.await(exited), timeout)
            if (exit.type !== "exited") yield* endTrees(leaders, tag)
            if (!Deferred.isDoneUnsafe(drained)) yield* Effect.raceFirst(Deferred.await(drained), pause(DRAIN_MS))
            return exit
          }),
          ({ detach, leaders, tag }, exit) =>
            Effect.andThen(Effect.sync(detach), Exit.isSuccess(exit) ? Effect.void : endTrees(leaders, tag))
        )

      return Sandbox.of({ run, status: Effect.succeed({ confined: false, layer: "none", detail: "" }) })
    })
  )

const cannotStart = (error: unknown) =>
  new InfrastructureError({
    message: `bash could not be started (${
      error instanceof Error ? error.message : String(error)
    }). Install it and put it on PATH.`
  })
