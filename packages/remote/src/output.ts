/** The latest output of the calls under way. It is state and no event, so a client that lags skips to the present. */
import { LiveOutput, makeFrames, makeTailBuffer, type Middleware, Secrets, tailBytes } from "@mortise/core"
import { Effect } from "effect"
import type { Status } from "./schemas/sessions.ts"

const MAX_BYTES = 4096
const EVERY_MS = 200

export const makeOutput = (onChange: () => void): { middleware: Middleware; list: () => Status["output"] } => {
  const shown = new Set<{ readonly call: string; text(): string }>()
  let timer: NodeJS.Timeout | undefined
  const announce = () => {
    timer ??= setTimeout(() => {
      timer = undefined
      onChange()
    }, EVERY_MS).unref()
  }

  const middleware: Middleware = Effect.fnUntraced(function*(call, next) {
    const { mask } = yield* Secrets
    // More is kept than is shown, since a secret is known only while it is whole.
    const settled = makeTailBuffer(4 * MAX_BYTES)
    // Before the text is cut, since half of a colour code could no longer be told from text.
    const frames = makeFrames((text) => settled.push(text))
    const entry = {
      call: call.id,
      text: () => tailBytes(mask(settled.text() + frames.rest()), MAX_BYTES).replaceAll("\r", "")
    }
    let hasEnded = false
    const write = (text: string) => {
      // A job keeps the services of the call that started it.
      if (hasEnded) return
      shown.add(entry)
      frames.push(text)
      announce()
    }
    const end = Effect.sync(() => {
      hasEnded = true
      if (shown.delete(entry)) announce()
    })
    return yield* Effect.ensuring(Effect.provideService(next(call), LiveOutput, write), end)
  })
  return { middleware, list: () => Array.from(shown, (entry) => ({ call: entry.call, text: entry.text() })) }
}
