import { LOOPBACK } from "#bench/fleet/hosts.js"
import { runTrial } from "#bench/fleet/trial.js"
import { expect, it, onTestFinished } from "vitest"
import { hasSandbox } from "./fleetFixture.ts"
import { hasPostgres } from "./postgres.ts"
import { hasSeaweed, startSeaweed } from "./seaweed.ts"

const TIMEOUT_MS = 360_000

it.skipIf(!hasSandbox || !hasPostgres || !hasSeaweed)(
  "loses and doubles nothing while workers, a server and the database fail",
  async () => {
    const store = await startSeaweed()
    onTestFinished(store.stop)
    const { breaches, cutOff, robbed } = await runTrial({
      seed: 1,
      sessions: 6,
      network: LOOPBACK,
      store,
      faults: [
        "a worker is killed",
        "a worker is frozen past its lease",
        "a worker is added, and another drained",
        "a server is killed",
        "the database crashes"
      ],
      leaseSeconds: 4,
      slowAnswerMs: 1000,
      timeoutMs: TIMEOUT_MS
    })

    expect(breaches).toEqual({ events: [], log: [], answers: [], calls: [], files: [], metrics: [] })
    // The kill and the freeze each came in the middle of a command.
    expect(Math.min(cutOff, robbed)).toBeGreaterThanOrEqual(2)
  },
  TIMEOUT_MS + 120_000
)
