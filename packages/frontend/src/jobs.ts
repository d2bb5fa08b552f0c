/** `/jobs`: lists the background jobs, shows what one has printed, or cancels one. */
import { clip, type Job, Jobs, plural } from "@mortise/core"
import { formatWait, plainOutput } from "@mortise/core/display"
import { Effect } from "effect"
import type { Listing } from "./listings.ts"

const MAX_LINES = 50

export const JOBS_COMMAND = {
  name: "jobs",
  argumentHint: "[cancel ID]",
  description: "List the background jobs, or cancel one"
} as const

/** `mask` gets each text before it is cut, since a secret is known only while it is whole. */
export const showJobs = Effect.fnUntraced(function*(
  argument: string,
  mask: (text: string) => string = (text) => text
): Effect.fn.Return<Listing, never, Jobs> {
  const jobs = (yield* Jobs).list()
  const list = () => ({ rows: jobs.map((job) => rowOf(job, mask)), otherwise: "There are no jobs." })
  const say = (otherwise: string) => ({ rows: [], otherwise })
  if (argument === "") return list()

  const words = argument.toLowerCase().split(/\s+/)
  const named = jobs.find(({ id }) => words.some((word) => word === id || `job-${word}` === id))
  if (!named) return say(`"${clip(argument, 100)}" names no job. /jobs lists them.`)
  if (words[0] === "cancel") {
    yield* named.cancel
    return list()
  }
  const printed = mask(plainOutput(named.status().output)).trimEnd()
  return say(printed.split("\n").slice(-MAX_LINES).join("\n") || "It has printed nothing.")
})

const rowOf = (job: Job, mask: (text: string) => string) => {
  const { end, totalLines } = job.status()
  const state = end?.state ?? `running for ${formatWait(Date.now() - job.startedMs)}`
  return [job.id, `${state}, ${plural(totalLines, "line")}: ${mask(job.label).slice(0, 200)}`] as const
}
