import { refuse } from "@mortise/remote"
import { costReport } from "@mortise/sdk"
import { Effect } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api } from "../Api.ts"
import { Backend } from "../Backend.ts"
import { eventStream } from "../sessions/eventStream.ts"
import { streamResponse } from "./streamResponse.ts"

/** Each request has a scope, which keeps its session in memory until the response has ended. */
export const sessionRoutes = HttpApiBuilder.group(
  Api,
  "sessions",
  Effect.fnUntraced(function*(handlers) {
    const backend = yield* Backend
    const { limits, operate } = backend
    let streams = 0

    const countStream = Effect.acquireRelease(
      Effect.suspend(() =>
        streams < limits.maxStreams
          ? Effect.succeed(streams++)
          : refuse("too_many_streams", `${streams} event streams are open, which is the limit. Close one first.`)
      ),
      () => Effect.sync(() => streams--)
    )

    return handlers.handleAll({
      list: ({ query }) => backend.list(query.limit),
      create: ({ query }) => backend.create(query.key),
      get: ({ params }) => backend.describe(params.id),
      remove: ({ params, query }) => backend.remove(params.id, query.force ?? false),

      events: Effect.fnUntraced(function*({ headers, params, query }) {
        const last = headers["last-event-id"] || String(query.after ?? -1)
        if (!/^(-1|\d{1,15})$/.test(last)) return yield* refuse("invalid", "Last-Event-ID must be an event's id.")
        yield* countStream
        const session = yield* backend.follow(params.id)
        const { length } = session.events
        if (Number(last) >= length) {
          return yield* refuse(
            "invalid",
            `The log has ${length} events, so none has id ${last}. Read it from its start.`
          )
        }
        return yield* streamResponse(eventStream(session, Number(last) + 1))
      }),

      prompt: ({ params, payload }) => operate(params.id, "prompt", payload),
      resume: ({ params }) => operate(params.id, "resume", {}),
      retry: ({ params }) => operate(params.id, "retry", {}),
      answer: ({ params, payload }) => operate(params.id, "answer", { id: params.pending, answer: payload }),
      setProfile: ({ params, payload }) => operate(params.id, "choose", payload),
      setModel: ({ params, payload }) => operate(params.id, "choose", payload),
      setEffort: ({ params, payload }) => operate(params.id, "choose", payload),
      interrupt: ({ params }) => operate(params.id, "interrupt", {}),
      undo: ({ params, payload }) => operate(params.id, "undo", payload || {}),
      redo: ({ params, payload }) => operate(params.id, "redo", payload || {}),
      recover: ({ params, payload }) => operate(params.id, "recover", payload),
      diff: ({ params, query }) => operate(params.id, "diff", query),
      facts: ({ params }) => operate(params.id, "facts", {}),
      revert: ({ params, payload }) => operate(params.id, "revert", payload),
      unrevert: ({ params }) => operate(params.id, "unrevert", { revert: params.revert }),
      compact: ({ params, payload }) => operate(params.id, "compact", payload || {}),
      callTool: ({ params, payload }) => operate(params.id, "callTool", payload),
      rename: ({ params, payload }) => operate(params.id, "rename", payload),
      cancelJob: ({ params }) => operate(params.id, "cancelJob", { job: params.job }),
      release: ({ params, query }) => backend.release(params.id, query.force ?? false),

      cost: Effect.fnUntraced(function*({ params }) {
        const { hitRate, ...report } = costReport(yield* backend.events(params.id))
        return { ...report, ...(hitRate !== undefined && { hitRate }) }
      })
    })
  })
)
