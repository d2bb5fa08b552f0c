import { Host, isUndone, SessionLog, Workspace } from "@mortise/core"
import { Effect, Option } from "effect"

/**
 * The system prompt names the root, and never changes. The notice waits for the next request: any earlier, it would
 * close a step whose calls still wait to be run.
 */
export const noteMove = Effect.gen(function*() {
  const [log, { root }] = [yield* SessionLog, yield* Workspace]
  const isOnDisk = Option.getOrUndefined(yield* Effect.serviceOption(Host))?.isOnDisk
  const said = (yield* log.read()).findLast((event, position) =>
    event.type === "session" || (event.type === "notice" && event.topic === "moved" && !isUndone(log.state(), position))
  )
  const hasMoved = said?.type === "session"
    ? !said.system.includes(` ${root}.`)
    : said?.type === "notice" && said.version !== root
  if (!hasMoved || !isOnDisk) return
  const text = `The project has moved. Its root is now ${root}, and earlier absolute paths no longer hold.`
  yield* log.append({ type: "notice", topic: "moved", text, version: root })
})
