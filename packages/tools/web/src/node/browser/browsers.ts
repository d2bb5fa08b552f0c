/** The one browser of a session: started on first use, again after a crash, and rid of pages that hang. */
import type { Programs } from "@mortise/core"
import { clip } from "@mortise/core"
import type { Browser } from "playwright-core"
import type { Step, StepRules, View } from "../../Web.ts"
import type { Dial } from "../network/dial.ts"
import { messageOf, WebError } from "../WebError.ts"
import { launch, type LaunchOptions } from "./launch.ts"
import { Tabs } from "./Tabs.ts"
import { takeStep } from "./takeStep.ts"
import { within } from "./within.ts"

export interface Browsers {
  browse(owner: string, step: Step, rules: StepRules, signal: AbortSignal): Promise<View>
  close(): Promise<void>
}

/** Nothing says when a sub-agent has ended, so the tabs that were used longest ago make room. */
const MAX_OWNERS = 8
/** On top of a step's own limit, for the page to settle and be read. */
const GRACE_MS = 3000
const PROBE_MS = 2000
const CLOSE_MS = 5000
const CRASHED = "The browser has crashed, and its tabs are gone."

export const makeBrowsers = (options: LaunchOptions, programs: Programs, dial: Dial): Browsers => {
  let running: Promise<Browser> | undefined
  const owners = new Map<string, Tabs>()
  const isAlive = (tabs: Tabs) => tabs.context.browser()?.isConnected() === true

  const start = () => {
    const started = launch(options, programs)
    const forget = () => {
      if (running === started) running = undefined
    }
    void started.then((browser) => browser.on("disconnected", forget), forget)
    return started
  }

  const tabsOf = async (owner: string, step: Step, rules: StepRules) => {
    const known = owners.get(owner)
    owners.delete(owner)
    if (known && isAlive(known)) return known
    known?.gate.close()
    if (step.action !== "navigate") {
      throw new WebError(`${known ? CRASHED : "No page is open."} Navigate to a page first.`)
    }
    const tabs = await Tabs.open(await (running ??= start()), dial, rules)
    if (known) tabs.note(`${CRASHED} This is a new one.`)
    return tabs
  }

  const close = async () => {
    const closing = running
    running = undefined
    for (const tabs of owners.values()) tabs.gate.close()
    // Playwright kills one that does not close.
    await closing?.then((browser) => browser.close()).catch(() => {})
  }

  /** After a step has failed: the error that says so, or that its page or the browser is lost. */
  const diagnose = async (tabs: Tabs, error: unknown) => {
    const page = tabs.current
    const answers = !page || await within(PROBE_MS, page.evaluate("true").catch(() => true))
    if (!isAlive(tabs)) return new WebError(`${CRASHED} Navigate to start it again.`)
    if (answers) {
      const message = error instanceof WebError ? error.message : clip(messageOf(error).split("\n")[0] ?? "", 500)
      return new WebError([message, ...tabs.drain().notes.map((note) => `[${note}]`)].join("\n"))
    }
    if (!await within(CLOSE_MS, page.close().then(() => true, () => false))) await close()
    return new WebError("The page stopped responding, so its tab was closed. Navigate to go on.")
  }

  const browse: Browsers["browse"] = async (owner, step, rules, signal) => {
    const tabs = await tabsOf(owner, step, rules)
    owners.set(owner, tabs)
    for (const [name, old] of [...owners].slice(0, -MAX_OWNERS)) {
      owners.delete(name)
      void old.context.close().catch(() => {})
    }
    tabs.begin(rules)
    const limitMs = rules.timeoutMs + (step.action === "wait" ? step.ms ?? 0 : 0)
    try {
      const view = await within(limitMs + GRACE_MS, takeStep(tabs, step, signal))
      if (view) return view
      throw new WebError(`${step.action} did not finish within ${limitMs} ms. Raise timeout_ms to wait longer.`)
    } catch (error) {
      // After an interrupt, the next step may have begun already.
      throw signal.aborted ? error : await diagnose(tabs, error)
    }
  }

  return { browse, close }
}
