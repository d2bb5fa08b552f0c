/** Runs a session's set-up command, such as `npm ci`. */
import { Clearance, clip, describeExit, HostGate, makeTailBuffer, Sandbox, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { CannotGoOn } from "./errors.ts"

const TIMEOUT_MS = 30 * 60_000
const SHOWN_BYTES = 1500

/** The user named it, so nobody is asked. It may install packages, from their registries and the allowed hosts. */
export const runSetUp = Effect.fnUntraced(function*(command: string) {
  const [sandbox, { root }] = [yield* Sandbox, yield* Workspace]
  const output = makeTailBuffer(SHOWN_BYTES)
  const exit = yield* sandbox.run({
    argv: ["bash", "-c", "--", command],
    cwd: root,
    writable: [root],
    timeoutMs: TIMEOUT_MS,
    onOutput: (text) => output.push(text)
  }).pipe(
    Effect.provideService(Clearance, { files: "all", git: "settings", secrets: ["*"] }),
    Effect.provideService(HostGate, ({ registries }) =>
      Effect.succeed({
        allowed: registries !== undefined,
        reason: "It is no package registry, and not in the setting sandbox.allowedHosts."
      }))
  )
  if (exit.type === "exited" && exit.code === 0) return
  const how = describeExit({ ...exit, blocked: undefined, withheld: undefined })
  return yield* new CannotGoOn({
    message: `The set-up command \`${clip(command, 200)}\` failed ${how}\n${output.text()}`.trimEnd()
  })
})
