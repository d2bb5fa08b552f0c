/** What a session has cost, and why the provider's cache did not serve the requests that it might have. */
import { type Event, plural, totalUsage, type Usage } from "@mortise/core"
import { type Request, requestsOf } from "./requests.ts"

export interface CostReport {
  /** With what was undone, since that was paid for. */
  readonly total: Usage
  readonly requests: number
  readonly bySource: Readonly<Record<"conversation" | "compaction" | "subagents" | "tools", Usage>>
  /** The cached share of all input, from 0 to 1. Undefined if no cache use was reported. */
  readonly hitRate: number | undefined
  /** Of the conversation's own requests. `savedTokens` estimates the input that they were spared, in all. */
  readonly pruning: { readonly batches: number; readonly results: number; readonly savedTokens: number }
  /** Among the conversation's own requests. */
  readonly misses: ReadonlyArray<CacheMiss>
}

export interface CacheMiss {
  /** Counted from 1, among all `requests`. */
  readonly request: number
  /** What both it and the request before it held, at most, less what came from the cache. */
  readonly lostTokens: number
  readonly cause: string
  readonly ours: boolean
}

/** Caches work in blocks, so the end of a prompt is often not served. */
const [SLACK_TOKENS, SLACK_SHARE] = [256, 0.1]
/** The shortest prompt that is cached depends on the model, and lies between these. */
const [LOWEST_MINIMUM, HIGHEST_MINIMUM] = [1024, 4096]

const usesCache = ({ cachedInput, cacheWrite = 0 }: Usage) => cachedInput + cacheWrite > 0

export const costReport = (events: ReadonlyArray<Event>): CostReport => {
  const total = totalUsage(events)
  const from = (source?: string) =>
    totalUsage(events.filter((event) => event.type === "usage" && event.source === source))
  const { count, own } = requestsOf(events)
  const prunings = events.filter((event) => event.type === "pruning")
  return {
    total,
    requests: count,
    bySource: {
      conversation: from(),
      compaction: from("compaction"),
      subagents: from("subagent"),
      tools: from("tool")
    },
    hitRate: usesCache(total) && total.input > 0 ? total.cachedInput / total.input : undefined,
    pruning: {
      batches: prunings.length,
      results: prunings.reduce((sum, { images, results }) => sum + results.length + images.length, 0),
      savedTokens: own.reduce((sum, { prunedTokens }) => sum + prunedTokens, 0)
    },
    misses: missesOf(own)
  }
}

const missesOf = (requests: ReadonlyArray<Request>) => {
  const caching = new Set(requests.filter(({ usage }) => usesCache(usage)).map(({ model }) => model))
  const misses: Array<CacheMiss> = []
  /** For each model that reports no cache use, its first miss stands for all. */
  const silent = new Map<string, { readonly first: CacheMiss; later: number }>()
  requests.forEach(({ breaks, isFirstOfFork, model, number: request, usage }, index) => {
    const before = requests[index - 1]?.usage
    if (!before) return
    const expected = Math.min(before.input, usage.input)
    const lostTokens = Math.max(0, expected - usage.cachedInput)
    const isShort = lostTokens > Math.max(SLACK_TOKENS, expected * SLACK_SHARE)
    const miss = (cause: string, ours: boolean) => ({ request, lostTokens, cause, ours })

    if (breaks.length > 0 && (isShort || !caching.has(model))) misses.push(miss(breaks.join(", and "), true))
    else if (!isShort) return
    else if (!caching.has(model)) {
      const known = silent.get(model)
      if (known) known.later++
      else silent.set(model, { first: miss(`${model} reports no cache use`, false), later: 0 })
    } else if (isFirstOfFork) misses.push(miss("the session was forked, which gave it a new cache key", true))
    else if (before.input < (usesCache(before) || usage.cachedInput > 0 ? LOWEST_MINIMUM : HIGHEST_MINIMUM)) {
      misses.push(miss("the prompt was probably below the provider's minimum for caching", false))
    } else misses.push(miss("the prefix was unchanged, so the provider's cache expired or was not used", false))
  })
  for (const { first, later } of silent.values()) {
    misses.push(
      later === 0 ? first : { ...first, cause: `${first.cause}, here or in ${plural(later, "later request")}` }
    )
  }
  return misses.sort((a, b) => a.request - b.request)
}
