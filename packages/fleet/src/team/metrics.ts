/** The whole fleet's figures, in Prometheus's text format. Every server gives the same. */
import { STATES } from "@mortise/remote/sessions"
import { Effect } from "effect"
import { Database, LEASE_SECONDS } from "../database/Database.ts"
import { QUEUE_TABLE } from "../database/migrations.ts"

interface Waiting {
  readonly count: number
  readonly since: number | null
}

const family = (name: string, type: "gauge" | "counter", help: string, samples: Record<string, number>) => [
  `# HELP mortise_${name} ${help}`,
  `# TYPE mortise_${name} ${type}`,
  ...Object.entries(samples).map(([labels, value]) => `mortise_${name}${labels} ${value}`)
]

export const readMetrics = Effect.gen(function*() {
  const { sql } = yield* Database
  const [unheld] = yield* sql<Waiting>`
    SELECT CAST(COUNT(*) AS INTEGER) AS count, MIN(queued) AS since FROM mortise_sessions
    WHERE awake = 1 AND worker IS NULL`
  const renewed = sql.literal(sql.onDialectOrElse({
    pg: () => "CAST(EXTRACT(EPOCH FROM acquired_at) * 1000 AS DOUBLE PRECISION)",
    orElse: () => "(julianday(acquired_at) - julianday('1970-01-01')) * 86400000"
  }))
  // Only the queue knows that a worker has fallen silent.
  const [orphaned] = yield* sql<Waiting>`
    SELECT CAST(COUNT(*) AS INTEGER) AS count, MIN(${renewed}) AS since FROM ${sql(QUEUE_TABLE)}
    WHERE state = 'pending' AND ${renewed} < ${Date.now() - LEASE_SECONDS * 1000}`
  const waitedMs = Math.max(0, ...[unheld, orphaned].map((waiting) => Date.now() - (waiting?.since ?? Infinity)))
  const [takeovers] = yield* sql<{ value: number }>`SELECT value FROM mortise_counters WHERE name = 'takeovers'`
  const counts = yield* sql<{ state: string; asking: number; count: number; held: number }>`
    SELECT state, asking, CAST(COUNT(*) AS INTEGER) AS count, CAST(COUNT(worker) AS INTEGER) AS held
    FROM mortise_sessions GROUP BY state, asking`

  const byState = Object.fromEntries(STATES.map((state) => [`{state="${state}"}`, 0]))
  for (const { asking, count, state } of counts) {
    const labels = `{state="${state === "working" && asking === 1 ? "waiting" : state}"}`
    byState[labels] = (byState[labels] ?? 0) + count
  }
  return [
    ...family("queue_depth", "gauge", "Sessions that wait for a worker.", {
      "": (unheld?.count ?? 0) + (orphaned?.count ?? 0)
    }),
    ...family("queue_oldest_age_seconds", "gauge", "How long the oldest of them has waited.", {
      "": Math.round(waitedMs) / 1000
    }),
    ...family("takeovers_total", "counter", "Sessions taken from a worker that had fallen silent.", {
      "": takeovers?.value ?? 0
    }),
    ...family("sessions", "gauge", "Sessions by state.", byState),
    ...family("sessions_held", "gauge", "Sessions that take up a worker's slot.", {
      "": counts.reduce((sum, { held }) => sum + held, 0)
    }),
    ""
  ].join("\n")
})
