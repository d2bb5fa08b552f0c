/** One piece of work at a time, and what the user sends meanwhile, which keeps its order. */
import type { Event, Prompt } from "@mortise/core"
import { RunFailed } from "@mortise/sdk"
import { oneLine } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"
import type { Ui } from "./Ui.ts"

export interface Job {
  /** As it was typed. */
  readonly text: string
  readonly label: string
  /** It steers a run that is under way, rather than wait for its end. */
  readonly isPrompt?: boolean
  run(signal: AbortSignal): Promise<void> | void
}

export interface WorkOptions {
  readonly promptOf: (text: string, signal: AbortSignal) => Promise<Prompt>
  /** False if the run has ended. */
  readonly steer: (prompt: Prompt) => boolean
  readonly afterEach: () => void
  /** The last job has ended by itself, this long after it began. */
  readonly onIdle: (tookMs: number) => void
}

const TICK_MS = 100

export const makeWork = (ui: Ui, { afterEach, onIdle, promptOf, steer }: WorkOptions) => {
  let working: {
    readonly label: string
    readonly sinceMs: number
    readonly controller: AbortController
    /** How far the agent's run has come, if the job has one. */
    run?: "begun" | "done"
  } | undefined
  const waiting: Array<Job> = []
  let isSteering = false

  const complain = (error: unknown) => {
    // The log has shown how a run ended.
    if (!(error instanceof RunFailed)) ui.say(error instanceof Error ? error.message : String(error), "bad")
  }

  const start = async (job: Job) => {
    const controller = new AbortController()
    const { signal } = controller
    working = { label: job.label, sinceMs: Date.now(), controller }
    const ticker = setInterval(() => ui.isAsking() || ui.screen.redraw(), TICK_MS)
    try {
      await job.run(signal)
    } catch (error) {
      if (!signal.aborted) complain(error)
      else if (!working.run) ui.say("Interrupted.", "warn")
    }
    clearInterval(ticker)
    // After an interruption, what has not reached the agent may no longer be wanted.
    const unsent = signal.aborted ? [...job.isPrompt && !working.run ? [job] : [], ...waiting.splice(0)] : []
    if (unsent.length > 0) ui.editor.set([...unsent.map(({ text }) => text), ui.editor.text()].join("\n").trim())
    if (!signal.aborted && waiting.length === 0) onIdle(Date.now() - working.sinceMs)
    working = undefined
    afterEach()
    void advance()
  }

  const advance = async () => {
    ui.screen.redraw()
    const next = working ? undefined : waiting.shift()
    if (next) void start(next)
    if (isSteering) return
    isSteering = true
    while (working?.run === "begun" && waiting[0]?.isPrompt) {
      const job = waiting[0]
      // One that cannot be prepared says why when its own turn comes.
      const prompt = await promptOf(job.text, working.controller.signal).catch(() => undefined)
      if (waiting[0] !== job) continue
      if (!prompt || !steer(prompt)) break
      waiting.shift()
    }
    isSteering = false
  }

  const interrupt = () => working?.controller.abort()

  return {
    complain,
    interrupt,
    current: () => working,
    add(job: Job) {
      waiting.push(job)
      void advance()
    },
    see: (event: Event) => {
      if (!working) return
      if (event.type === "done") working.run = "done"
      if ((event.type === "user" || event.type === "warning") && event.steering) return
      if (event.type !== "user" && event.type !== "resume") return
      working.run = "begun"
      void advance()
    },
    /** `queued` is what the log holds as waiting for the next step. */
    lines: ({ theme }: Canvas, queued: ReadonlyArray<Prompt>) =>
      [...queued, ...waiting].map(({ text }) => theme.dim(`  ↳ ${oneLine(text.slice(0, 300))}`)),
    stop() {
      waiting.length = 0
      interrupt()
    }
  }
}
