/** Notes what a page throws, and each breach of its policy. */
import type { BrowserContext } from "playwright-core"

/** Playwright's `pageerror` will not do: in Firefox it also comes for a refused socket, and never for a breach. */
const reportFaults = () => {
  const report = (fault) => console.error(`Fault: ${fault}`)
  addEventListener("error", ({ error }) => error && report(error))
  addEventListener("unhandledrejection", ({ reason }) => report(reason))
  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
    if (!window.isPosing) report(`${effectiveDirective} ${blockedURI}`)
  })
}

/** A new tab, and a list that grows with its faults. */
export const watchFaults = async (context: BrowserContext) => {
  await context.addInitScript(reportFaults)
  const page = await context.newPage()
  const faults: Array<string> = []
  page.on("console", (message) => message.text().startsWith("Fault: ") && faults.push(message.text()))
  return { page, faults }
}
