/** One agent's tabs, and what happens in them between two looks. */
import { clip } from "@mortise/core"
import { setTimeout as sleep } from "node:timers/promises"
import type { Browser, BrowserContext, Dialog, Page, Request } from "playwright-core"
import type { StepRules, View } from "../../Web.ts"
import type { Dial } from "../network/dial.ts"
import { type Gate, openGate } from "./gate.ts"

const MAX_TABS = 20
const MAX_NOTES = 20
const QUIET_MS = 150
/** A page may hold a request open for ever. */
const MAX_SETTLE_MS = 2000

export class Tabs {
  static async open(browser: Browser, dial: Dial, rules: StepRules): Promise<Tabs> {
    let tabs: Tabs | undefined
    const gate = await openGate(dial, async (host) => tabs?.rules.isAllowed(host) ?? false)
    try {
      const context = await browser.newContext({
        // Chromium would otherwise go to this machine directly.
        proxy: { server: gate.address, bypass: "<-loopback>" },
        acceptDownloads: false,
        viewport: { width: 1280, height: 800 }
      })
      return tabs = new Tabs(context, gate, rules)
    } catch (error) {
      gate.close()
      throw error
    }
  }

  readonly context: BrowserContext
  readonly gate: Gate
  /** Those of the latest step. */
  rules: StepRules
  #selected: Page | undefined
  /** Closing one can take long. */
  readonly #crashed = new WeakSet<Page>()
  readonly #notes = new Set<string>()
  #dropped = 0
  readonly #blocked = new Set<string>()
  /** The requests that began in this step and have not ended. */
  readonly #pending = new Set<Request>()
  #stirredAt = 0

  private constructor(context: BrowserContext, gate: Gate, rules: StepRules) {
    this.context = context
    this.gate = gate
    this.rules = rules
    context.on("close", () => gate.close())
      .on("page", (page) => this.#adopt(page))
      .on("dialog", (dialog) => this.#answer(dialog))
      .on("weberror", (error) => this.note(`Uncaught: ${error.error().message}`))
      .on("console", (message) => {
        // A failed request is noted with its URL instead.
        if (message.type() !== "error" || message.text().startsWith("Failed to load resource")) return
        this.note(`Console error: ${message.text()}`)
      })
      .on("request", (request) => {
        gate.expect(request.url())
        this.#stir(() => this.#pending.add(request))
      })
      .on("requestfinished", (request) => this.#stir(() => this.#pending.delete(request)))
      .on("requestfailed", (request) => this.#failed(request))
      .on("response", (response) => {
        const url = response.url()
        if (response.status() >= 400 && !url.endsWith("/favicon.ico")) this.note(`HTTP ${response.status()}: ${url}`)
      })
  }

  get pages(): ReadonlyArray<Page> {
    return this.context.pages().filter((page) => !this.#crashed.has(page))
  }

  get current(): Page | undefined {
    return this.pages.find((page) => page === this.#selected) ?? this.pages.at(-1)
  }

  select(page: Page): void {
    this.#selected = page
  }

  begin(rules: StepRules): void {
    this.rules = rules
    this.#pending.clear()
  }

  note(text: string): void {
    if (this.#notes.size < MAX_NOTES) this.#notes.add(clip(text.replace(/\s+/g, " "), 400))
    else this.#dropped++
  }

  /** Each thing is reported once. */
  drain(): Pick<View, "notes" | "blockedHosts"> {
    const notes = [...this.#notes, ...this.#dropped > 0 ? [`And ${this.#dropped} more.`] : []]
    const blockedHosts = [...this.#blocked]
    this.#notes.clear()
    this.#blocked.clear()
    this.#dropped = 0
    return { notes, blockedHosts }
  }

  /** Waits until what a step set off has come to rest. */
  async settle(): Promise<void> {
    const start = this.#stirredAt = performance.now()
    const isBusy = () => this.#pending.size > 0 || performance.now() - this.#stirredAt < QUIET_MS
    const isLeaving = () => [...this.#pending].some((request) => isOfTab(request) && !request.failure())
    while (isBusy() && performance.now() - start < (isLeaving() ? this.rules.timeoutMs : MAX_SETTLE_MS)) await sleep(25)
  }

  #stir(change: () => void) {
    change()
    this.#stirredAt = performance.now()
  }

  #adopt(page: Page) {
    if (this.pages.length > MAX_TABS) {
      this.note(`A new tab was closed, since ${MAX_TABS} are open.`)
      return void page.close().catch(() => {})
    }
    this.#selected = page
    const committed = () =>
      this.#stir(() => this.#pending.forEach((request) => request.failure() && this.#pending.delete(request)))
    committed()
    page.on("framenavigated", committed)
      .on("download", (download) => this.note(`A download was refused: ${download.url()}`))
      .on("filechooser", () => this.note("The page asked for a file. Uploads are not supported."))
      .on("websocket", (socket) => socket.on("socketerror", () => this.#explain(socket.url().replace(/^ws/, "http"))))
      .on("crash", () => {
        this.#crashed.add(page)
        this.note("A tab crashed, and was closed.")
        void page.close().catch(() => {})
      })
  }

  #failed(request: Request) {
    const error = request.failure()?.errorText
    const isAborted = error === "net::ERR_ABORTED"
    // It stays pending until the error page that follows it has come.
    if (isOfTab(request) && !isAborted) return
    this.#stir(() => this.#pending.delete(request))
    if (!isAborted) this.#explain(request.url(), error)
  }

  #explain(text: string, error?: string) {
    if (!URL.canParse(text)) return
    const url = new URL(text)
    const failure = this.gate.failureOf(url)
    if (failure === "unapproved") this.#blocked.add(url.host)
    else if (failure ?? error) this.note(`Not loaded: ${clip(text, 150)}: ${failure?.message ?? error}`)
  }

  /** At once, since a page stands still while it shows a dialog. */
  #answer(dialog: Dialog) {
    const [type, { accept, text }] = [dialog.type(), this.rules.dialog]
    const isQuestion = type === "confirm" || type === "prompt"
    const outcome = !isQuestion ? "" : accept ? ", accepted" : ", dismissed. To accept, repeat with dialog: accept"
    if (type !== "beforeunload") this.note(`Dialog (${type}): ${JSON.stringify(clip(dialog.message(), 250))}${outcome}`)
    void (isQuestion && !accept ? dialog.dismiss() : dialog.accept(text ?? dialog.defaultValue())).catch(() => {})
  }
}

/** Whether it loads a tab's own page. */
const isOfTab = (request: Request) => {
  try {
    return request.isNavigationRequest() && request.frame().parentFrame() === null
  } catch {
    // The first request of a new tab comes before its frame.
    return true
  }
}
