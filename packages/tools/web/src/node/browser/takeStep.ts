/** One step in an agent's tabs: the checks before it, the wait after it, and what there is to see then. */
import { clip } from "@mortise/core"
import { stripVTControlCharacters } from "node:util"
import type { Page } from "playwright-core"
import type { Step, View } from "../../Web.ts"
import { messageOf, WebError } from "../WebError.ts"
import { historyOf, perform } from "./actions.ts"
import type { Tabs } from "./Tabs.ts"
import { within } from "./within.ts"

const TITLE_MS = 1000
const isErrorPage = (page: Page) => page.url().startsWith("chrome-error:")

export const takeStep = async (tabs: Tabs, step: Step, signal: AbortSignal): Promise<View> => {
  const page = step.action === "navigate" && (step.inNewTab || !tabs.current)
    ? await tabs.context.newPage()
    : tabs.current
  if (!page && step.action === "tabs") return look(tabs)
  if (!page) throw new WebError("No page is open. Navigate to one first.")

  const { host, protocol } = new URL(page.url().replace(/^blob:/, ""))
  if (tabs.rules.acts && protocol.startsWith("http") && !await tabs.rules.isAllowed(host)) {
    return { ...await look(tabs), stopped: { host, when: "before" } }
  }

  let networkError: string | undefined
  const shown = await perform(tabs, page, step, signal).catch((error: unknown) => {
    if (error instanceof WebError) throw error
    const message = messageOf(error)
    networkError = /net::ERR_\w+/.exec(message)?.[0]
    // What became of these shows once the page has settled.
    if (networkError || /Download is starting|Execution context was destroyed/.test(message)) return
    if (page.isClosed() && tabs.context.browser()?.isConnected() && step.action === "click") return
    throw new WebError(explain(step, message))
  })
  if (!["snapshot", "tabs", "screenshot"].includes(step.action)) await tabs.settle()

  const now = tabs.current
  if (now && isErrorPage(now) && step.action !== "tabs") {
    const { at, urls } = await historyOf(now)
    const url = new URL(urls[at] ?? now.url())
    const failure = tabs.gate.failureOf(url)
    if (failure === "unapproved") return { ...await look(tabs), stopped: { host: url.host, when: "after" } }
    throw new WebError(
      `${clip(url.href, 300)} did not load. ${failure?.message ?? `Chromium says ${networkError ?? "that it failed"}.`}`
    )
  }
  if (networkError) tabs.note(`The tab stayed where it was (${networkError}).`)
  const content = shown ?? { text: await now?.ariaSnapshot({ mode: "ai", timeout: tabs.rules.timeoutMs }) ?? "" }
  return { ...await look(tabs), ...content }
}

const look = async (tabs: Tabs): Promise<View> => ({
  tabs: await Promise.all(
    tabs.pages.map(async (page) => ({
      url: page.url(),
      // A tab that hangs must not hold up the others.
      title: await within(TITLE_MS, page.title().catch(() => "")) ?? "",
      isCurrent: page === tabs.current
    }))
  ),
  ...tabs.drain()
})

/** Playwright's message is a line, then a log whose last complaint is the cause. */
const explain = ({ action }: Step, message: string) => {
  const [first = "", ...log] = stripVTControlCharacters(message).split("\n")
  const cause = log.findLast((line) => /intercepts|is not |did not find|outside of/.test(line))?.replace(/^[\s-]+/, "")
  const what = clip(first.replace(/^\w+\.\w+: (Error: )?/, "").replace(/\.$/, ""), 500)
  return `${action} failed: ${what}${cause ? ` (${clip(cause, 300)})` : ""}. A snapshot shows how the page stands.`
}
