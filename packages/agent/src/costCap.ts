/** Keeps what a session spends after it was opened, with all its sub-agents, within the user's limit. */
import { type Event, Lineage, Model, SessionLog, totalUsage } from "@mortise/core"
import { Effect } from "effect"
import { RunFailed } from "./RunFailed.ts"

const dollars = (amount: number) => `$${Number(amount.toPrecision(3))}`

export const describeNoPrice = ({ howToPrice = "", id }: Model["Service"], maxCost: number): string =>
  `No price is known for ${id}, so the limit of ${dollars(maxCost)} cannot be kept. ${howToPrice}`.trimEnd()

/** In US dollars. */
export interface Budget {
  /** For the message, such as "the batch's cost limit". */
  readonly name: string
  readonly limit: number
  /** By all who share it, this agent included. It is asked before each request. */
  readonly spent: Effect.Effect<number>
}

export interface CostCap {
  /** Fails if what the model costs cannot be counted. */
  readonly checkModel: Effect.Effect<unknown, RunFailed, Model>
  /** Fails if a request of about `tokens` must not be sent. */
  readonly checkRequest: (tokens: number) => Effect.Effect<void, RunFailed, Model>
}

export const makeCostCap = Effect.fnUntraced(function*(
  maxCost: number | undefined,
  shared: ReadonlyArray<Budget>
): Effect.fn.Return<CostCap, never, SessionLog> {
  const own = yield* SessionLog
  const lead = (yield* Lineage).lead ?? own
  const spent = Effect.map(lead.read(lead.resumedAt), (events) => totalUsage(events).cost ?? 0)
  const budgets = maxCost === undefined ? shared : [{ name: "the cost limit", limit: maxCost, spent }, ...shared]
  if (budgets.length === 0) return { checkModel: Effect.void, checkRequest: () => Effect.void }
  const lowest = Math.min(...budgets.map(({ limit }) => limit))
  let checkedTo = own.state().length
  /** The model of the latest request, unless it is free. */
  let charging: string | undefined
  /** Those that charge, and have answered without a cost. */
  const uncounted = new Set<string>()

  const checkModel = Effect.gen(function*() {
    const fresh = yield* own.read(checkedTo)
    checkedTo += fresh.length
    if (charging !== undefined && hasUnpricedReply(fresh)) uncounted.add(charging)

    const model = yield* Model
    if (uncounted.has(model.id)) {
      const message = `${model.id} did not report what a reply used, so the limit of ${dollars(lowest)} cannot be kept.`
      return yield* new RunFailed({ kind: "no_price", message })
    }
    const prices = yield* model.prices ?? Effect.undefined
    return prices ?? (yield* new RunFailed({ kind: "no_price", message: describeNoPrice(model, lowest) }))
  })

  const checkRequest = Effect.fnUntraced(function*(tokens: number) {
    const prices = yield* checkModel
    charging = prices.input + prices.output > 0 ? (yield* Model).id : undefined

    const atLeast = tokens * (prices.cachedInput ?? prices.input) / 1e6
    for (const { limit, name, spent } of budgets) {
      const soFar = yield* spent
      if (soFar < limit && soFar + atLeast <= limit) continue
      const why = `${dollars(soFar)} is spent${soFar < limit ? ", and the next request would pass it" : ""}`
      const message = `Stopped at ${name} of ${dollars(limit)}, with the task unfinished: ${why}.`
      return yield* new RunFailed({ kind: "max_cost", message })
    }
  })

  return { checkModel, checkRequest }
})

const hasUnpricedReply = (events: ReadonlyArray<Event>) =>
  events.some(({ type }) => type === "reply") &&
  !events.some((event) => event.type === "usage" && event.source === undefined && event.cost !== undefined)
