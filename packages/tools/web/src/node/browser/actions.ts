/** What each step does to a page. */
import { setTimeout as sleep } from "node:timers/promises"
import type { Page } from "playwright-core"
import type { Step, View } from "../../Web.ts"
import { WebError } from "../WebError.ts"
import type { Tabs } from "./Tabs.ts"

/** An element that is not ready by then is covered or disabled, and waiting longer seldom helps. */
const ELEMENT_MS = 5000
/** Providers refuse images with a side of more than 8,000 pixels. */
const MAX_SCREENSHOT_PIXELS = 7500
const MAX_SCREENSHOT_BYTES = 1024 * 1024
const MAX_VALUE_LENGTH = 1_000_000

/** A step that returns nothing is answered with a snapshot. */
export const perform = async (
  tabs: Tabs,
  page: Page,
  step: Step,
  signal: AbortSignal
): Promise<Pick<View, "text" | "image"> | void> => {
  const { timeoutMs } = tabs.rules
  const loading = { timeout: timeoutMs, waitUntil: "domcontentloaded", signal } as const
  const acting = { timeout: Math.min(timeoutMs, ELEMENT_MS), signal }
  const element = async (ref: string) => {
    const found = page.locator(`aria-ref=${ref}`)
    if (await found.count().catch(() => 0) > 0) return found
    throw new WebError(`The page has no element ${ref} now. Take a snapshot for the present refs.`)
  }

  switch (step.action) {
    case "navigate":
      await page.goto(step.url, loading)
      return
    case "reload":
      await page.reload(loading)
      return
    case "back":
    case "forward":
    case "retreat": {
      const { at, urls } = await historyOf(page)
      const next = urls[step.action === "forward" ? at + 1 : at - 1]
      if (next !== undefined && next !== "about:blank") {
        await (step.action === "forward" ? page.goForward(loading) : page.goBack(loading))
        return
      }
      if (step.action === "retreat") return page.close()
      throw new WebError(`This tab has no page to go ${step.action} to.`)
    }
    case "snapshot":
      return
    case "tabs":
      return {}
    case "close_tab":
      return page.close()
    case "select_tab": {
      const chosen = tabs.pages[step.tab - 1]
      if (!chosen) throw new WebError(`There is no tab ${step.tab}. They go from 1 to ${tabs.pages.length}.`)
      tabs.select(chosen)
      return chosen.bringToFront()
    }
    case "click":
      // The page that it leads to is waited for afterwards, and for longer.
      return (await element(step.ref)).click({ ...acting, noWaitAfter: true })
    case "hover":
      return (await element(step.ref)).hover(acting)
    case "type":
      await (await element(step.ref)).fill(step.text, acting)
      return step.key ? page.keyboard.press(step.key) : undefined
    case "select_option":
      await (await element(step.ref)).selectOption(step.value, acting)
      return
    case "press_key":
      if (step.ref) await (await element(step.ref)).focus(acting)
      return page.keyboard.press(step.key)
    case "wait":
      if (step.text === undefined) return sleep(step.ms, undefined, { signal })
      return page.getByText(step.text).filter({ visible: true }).first()
        .waitFor({ timeout: step.ms || timeoutMs, signal })
    case "evaluate": {
      const target = step.ref ? await (await element(step.ref)).elementHandle(acting) : undefined
      return { text: await page.evaluate(evaluateInPage, [step.expression, target, MAX_VALUE_LENGTH] as const) }
    }
    case "screenshot": {
      const target = step.ref ? await element(step.ref) : undefined
      const clip = { x: 0, y: 0, width: MAX_SCREENSHOT_PIXELS, height: MAX_SCREENSHOT_PIXELS }
      const box = await target?.boundingBox(acting)
      if (box && Math.max(box.width, box.height) > MAX_SCREENSHOT_PIXELS) {
        throw new WebError("That element is too large for one image. Choose a smaller one, or leave ref out.")
      }
      const take = (format: { type: "png" } | { type: "jpeg"; quality: number }) =>
        target?.screenshot({ ...format, timeout: timeoutMs }) ??
          page.screenshot({ ...format, timeout: timeoutMs, ...(step.fullPage && { fullPage: true, clip }) })
      const png = await take({ type: "png" })
      const isSmall = png.length <= MAX_SCREENSHOT_BYTES
      const bytes = isSmall ? png : await take({ type: "jpeg", quality: 60 })
      if (bytes.length > 3 * MAX_SCREENSHOT_BYTES) {
        throw new WebError("The image is too large. Take a part of the page.")
      }
      return { image: { mediaType: isSmall ? "image/png" : "image/jpeg", base64: bytes.toString("base64") } }
    }
  }
}

/** An error page has an address of its own, but the history has the one that was asked for. */
export const historyOf = async (page: Page): Promise<{ readonly at: number; readonly urls: ReadonlyArray<string> }> => {
  const session = await page.context().newCDPSession(page)
  const { currentIndex, entries } = await session.send("Page.getNavigationHistory").finally(() => session.detach())
  return { at: currentIndex, urls: entries.map(({ url }) => url) }
}

/** It is sent to the page as text, so it can use nothing from this module. */
const evaluateInPage = async ([code, element, maxLength]: readonly [string, unknown, number]) => {
  // oxlint-disable-next-line no-eval
  const run: (source: string) => unknown = globalThis.eval
  // Models write expressions, statements, functions and function bodies. Compiling first means that none runs twice.
  const forms = [`(${code}\n)`, `(async () => (${code}\n))()`]
  const compiles = (source: string) => {
    try {
      return run(`(function () { ${source}\n })`)
    } catch {
      return false
    }
  }
  const body = `(async () => { ${code}\n })()`
  const isScript = compiles(code) && compiles(`class C { static { ${code}\n } }`)
  const found = await run(forms.find(compiles) ?? (isScript ? code : body))
  const value = typeof found === "function" ? await (found as (it: unknown) => unknown)(element) : found
  const plain = (_key: string, it: unknown) =>
    it instanceof Element
      ? it.outerHTML
      : it instanceof Map || it instanceof Set || it instanceof NodeList || it instanceof HTMLCollection
      ? Array.from(it as Iterable<unknown>)
      : typeof it === "bigint" || it instanceof Error || (typeof it === "number" && !Number.isFinite(it))
      ? String(it)
      : it
  return (JSON.stringify(value, plain) ?? "undefined").slice(0, maxLength)
}
