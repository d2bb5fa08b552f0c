/** What every screen of the page must pass, wide and on a phone, in light and in dark. */
import * as Fs from "node:fs"
import { createRequire } from "node:module"
import type { Page } from "playwright-core"
import { expect } from "vitest"
import { browserName } from "./browsers.ts"

const AXE = Fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8")
const [WIDE, PHONE] = [1400, 375]
/** A folder that gets a picture of each screen. */
const PICTURES = process.env["MORTISE_TEST_PICTURES"]

/** axe-core reads markup and colours, which are the same in both browsers. */
export const runsAxe = browserName === "chromium"

/** Fails the test, once it is over, with each fault of what the page now shows. */
export const checkScreen = async (page: Page, name: string) =>
  expect.soft(await faultsOf(page, name), `The screen "${name}"`).toEqual([])

export const faultsOf = async (page: Page, name: string) => {
  const before = page.viewportSize()
  const faults: Array<string> = []
  if (runsAxe && await page.evaluate("typeof axe") === "undefined") await page.evaluate(AXE)
  // The width that the page already has comes first, which saves a change.
  for (const width of before.width === PHONE ? [PHONE, WIDE] : [WIDE, PHONE]) {
    await resize(page, width)
    faults.push(...(await scrollingSideways(page)).map((part) => `${width} px: ${part} scrolls sideways`))
    for (const scheme of ["light", "dark"]) {
      await setScheme(page, scheme)
      if (PICTURES) await takePicture(page, `${PICTURES}/${name}-${browserName}-${width}-${scheme}.png`)
      const found = runsAxe ? await page.evaluate(violations, scheme === "dark") : []
      faults.push(...found.map((fault) => `${width} px, ${scheme}: ${fault}`))
    }
  }
  await setScheme(page, "")
  await resize(page, before.width)
  return faults
}

/** In Firefox, Playwright adds a style for this. The page's policy refuses that, which is no fault of the page. */
const takePicture = async (page: Page, path: string) => {
  await page.evaluate("window.isPosing = true")
  await page.screenshot({ path })
  await page.evaluate("window.isPosing = false")
}

/** Until views that measure themselves have been drawn again. */
const resize = async (page: Page, width: number) => {
  await page.setViewportSize({ ...page.viewportSize(), width })
  await page.evaluate(async (width) => {
    for (let frames = 0; frames < 2; frames += innerWidth === width ? 1 : 0) await new Promise(requestAnimationFrame)
  }, width)
}

/** As the page's own switch does it. */
const setScheme = (page: Page, scheme: string) =>
  page.evaluate((scheme) => void (document.documentElement.style.colorScheme = scheme), scheme)

/** Only preformatted text and a table may, each within its own frame. */
export const scrollingSideways = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(":not(pre, .table, input, textarea)")]
      .filter((part) => part.clientWidth > 0 && part.scrollWidth > part.clientWidth)
      .filter((part) => part === document.documentElement || /auto|scroll/.test(getComputedStyle(part).overflowX))
      .map((part) => [part.localName, ...part.classList].join("."))
  )

/** Of any severity. In the dark only colours differ, so the other rules are not run twice. */
const violations = async (isDark: boolean) => {
  const rules = isDark
    ? { runOnly: ["color-contrast", "link-in-text-block"] }
    : { rules: { "target-size": { enabled: true } } }
  const result = await axe.run({ ...rules, iframes: false, preload: false, resultTypes: ["violations"] })
  return result.violations.flatMap(({ id, impact, nodes }) =>
    nodes.map(({ failureSummary, target }) => `${id} (${impact}) at ${target}: ${failureSummary.split(/\n */)[1]}`)
  )
}
