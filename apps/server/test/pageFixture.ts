/** The built page in a real browser, against a real server and a mock provider. */
import { makeTempFolder, type RawAnswer, type Reply, startMockProvider } from "@mortise/testing"
import { ManagedRuntime } from "effect"
import { execFileSync } from "node:child_process"
import type { Locator, Page } from "playwright-core"
import { expect, onTestFinished } from "vitest"
// The built server, since the page's files lie beside it.
import { layerServer, Server } from "../dist/index.js"
import { launchBrowser } from "./browsers.ts"
import { watchFaults } from "./watchFaults.ts"

export { browserPath } from "./browsers.ts"

/** If it were ever parsed as HTML, there would be an element that `open` looks for. It is also a legal file name. */
export const MARKUP = "<img src=x class=planted onerror=alert(1)>"

const TOKEN = "a-token-for-the-page"

/** Runs in each page before its own code. */
const keepPauses = () => {
  const [clear, set] = [clearTimeout, setTimeout]
  const pauses = new Map()
  window.clearTimeout = (id) => {
    pauses.delete(id)
    clear(id)
  }
  window.setTimeout = (act, ms) => {
    const end = () => {
      clearTimeout(id)
      act()
    }
    const id = set(end, ms)
    // Longer timers are time limits.
    if (ms >= 200 && ms <= 5000) pauses.set(id, end)
    return id
  }
  window.endPauses = () => Array.from(pauses.values()).forEach((end) => end())
}

/** Ends the pauses that a page makes before it asks again for the list of sessions, the files or a lost server. */
export const hurry = (...pages: Array<Page>) => Promise.all(pages.map((page) => page.evaluate("endPauses()")))

export const startSite = async (files: Record<string, string>) => {
  const { home, remove, root } = makeTempFolder(files)
  for (const args of ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm first"]) {
    execFileSync("git", args.split(" "), { cwd: root, env: { PATH: process.env["PATH"] } })
  }
  const replies: Array<Reply | RawAnswer> = []
  let answer: ((body: unknown) => Reply) | undefined
  const provider = await startMockProvider((request) => answer ? answer(request.body) : replies.shift())
  const serve = async (port: number, hasModel: boolean, more = {}) => {
    const model = hasModel && { model: "deepseek/deepseek-chat", baseUrl: provider.url }
    const env = { PATH: process.env["PATH"], DEEPSEEK_API_KEY: "key" }
    const agent = {
      cwd: root,
      home,
      env,
      sandbox: { mode: "off" } as const,
      web: { allowPrivateHosts: ["127.0.0.1"] },
      ...model,
      ...more
    }
    const runtime = ManagedRuntime.make(layerServer({ port, token: TOKEN, agent }))
    return { url: (await runtime.runPromise(Server)).url, stop: () => runtime.dispose() }
  }
  let server = await serve(0, true)
  const { url } = server
  // Vitest takes many seconds to load the graph, which would count against the first wait that needs it.
  const [browser] = await Promise.all([launchBrowser(), import("@mortise/codegraph")])
  // One tab serves every test, since a new one costs more than most of them.
  const context = await browser.newContext({ reducedMotion: "reduce" })
  await context.addInitScript(keepPauses)
  const { faults, page } = await watchFaults(context)
  const asked = new Set<string>()
  context.setDefaultTimeout(20_000)
  page.on("request", (request) => asked.add(new URL(request.url()).origin))
  let visits = 0
  /** The page of an earlier test goes on asking until the next has replaced it. */
  let earlierOrigins: Array<string> = []

  return {
    url,
    root,
    home,
    providerUrl: provider.url,
    token: TOKEN,
    /** The model's next replies. */
    script(...next: typeof replies) {
      answer = undefined
      replies.splice(0, Infinity, ...next)
    },
    /** In place of a script, where requests come in no fixed order. */
    answer: (reply: typeof answer) => void (answer = reply),
    lastRequest: () => JSON.stringify(provider.requests.at(-1)?.body.messages),
    lastModel: () => provider.requests.at(-1)?.body.model,
    stop: () => server.stop(),
    start: async (hasModel = true, more = {}) => void (server = await serve(Number(new URL(url).port), hasModel, more)),

    /** Whatever the test does, the page must not throw, break its policy, parse markup or ask another origin. */
    async open({ fragment = `#token=${TOKEN}`, origins = [] as Array<string>, width = 1400 } = {}) {
      onTestFinished(async () => {
        const planted = await page.locator(".planted, body script").count()
        const own = [...asked].filter((origin) => origins.includes(origin) || !earlierOrigins.includes(origin))
        const found = { faults: faults.splice(0), planted, origins: new Set(own) }
        earlierOrigins = origins
        asked.clear()
        await page.evaluate("sessionStorage.clear()")
        expect(found).toEqual({ faults: [], planted: 0, origins: new Set([url, ...origins]) })
      })
      await page.setViewportSize({ width, height: 900 })
      // A new fragment alone would not load the page anew.
      await page.goto(`${url}/${visits++ === 0 ? "" : `?${visits}`}${fragment}`)
      return page
    },

    /** One more tab, for this test. */
    async openTab(address: string) {
      const tab = await context.newPage()
      onTestFinished(() => tab.close())
      await tab.goto(address)
      return tab
    },

    async close() {
      await browser.close()
      await server.stop()
      await provider.close()
      remove()
    }
  }
}

export const sees = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor()

export const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 20_000, interval: 20 })

export const press = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true }).click()

export const say = async (page: Page, text: string) => {
  await page.getByRole("textbox", { name: "Message" }).fill(text)
  await page.keyboard.press("Enter")
}

/** Until the run is over. */
export const rest = (page: Page) => page.locator("[aria-label='Undo the last turn']:enabled").waitFor()

/** A reply that never ends. */
export const unfinished = (content: string, ending: "stall" | "drop"): RawAnswer => ({
  body: [`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`],
  pauseMs: 30,
  ending
})
