import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { scrollingSideways } from "../checkScreen.ts"
import { browserPath, eventually, hurry, MARKUP, press, sees, startSite } from "../pageFixture.ts"

const times = (length: number, line: (index: number) => string) =>
  Array.from({ length }, (_, at) => `${line(at)}\n`).join("")

const ENGINES = ["db/backends/mysql", "db/backends/oracle", "db/contrib/geography/backends/mysql"]
const USER = `import { cut } from "../core/saw"\n${times(80, (at) => `// note ${at}`)}` +
  `export function build() {\n  cut("first")\n  cut("second")\n}\n${times(80, (at) => `// after ${at}`)}`
const FILES = {
  "core/saw.ts":
    'import "../app/log"\nexport function cut(_?) {}\nexport function onlyPassed() {}\nexport function onlyTested() {}\n',
  "core/plane.ts":
    'import { onlyPassed } from "./saw"\nexport const hooks = () => [onlyPassed]\nexport function Größe() {}\n',
  "core/saw.test.ts": 'import { onlyTested } from "./saw"\nonlyTested()\n',
  "core/drill.ts": "export function bore() {}\nexport function taken() {}\n",
  "app/log.ts": "export function note() {}\n",
  "app/user.ts": USER,
  "app/many.ts": `import { cut } from "../core/saw"\n${times(188, (at) => `export function user${at}() { cut() }`)}`,
  "app/loud.ts": `import { note } from "./log"\n${
    times(11, (at) => `export function loud${at}() {\n${"note()\n".repeat(100)}}`)
  }`,
  [`app/${MARKUP}.ts`]:
    'import { bore } from "../core/drill"\nexport function makeHole() {\n  bore()\n  return "bore"\n}\n',
  ...Object.fromEntries(ENGINES.map((folder) => [`${folder}/base.py`, "class DatabaseWrapper: pass\n"]))
}

describe.skipIf(!browserPath)("the Explorer", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  beforeAll(async () => void (site = await startSite(FILES)), 60_000)
  afterAll(() => site.close(), 60_000)

  const read = (path: string) => Fs.readFileSync(Path.join(site.root, path), "utf8")
  const write = (page: Page, path: string, text: string) => {
    Fs.writeFileSync(Path.join(site.root, path), text)
    return hurry(page)
  }
  const visit = (page: Page, fields = {}) =>
    page.evaluate((hash) => void (location.hash = hash), `#/graph?${new URLSearchParams(fields)}`)
  const open = async (fields = {}, width = 1400) => {
    const page = await site.open({ width })
    await page.getByRole("link", { name: "Explorer", exact: true }).waitFor()
    await visit(page, fields)
    return page
  }
  const address = (page: Page) =>
    page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.split("?")[1])))
  const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name }).first()
  const marked = (page: Page) => page.locator(".source [aria-current]")
  const markedText = (page: Page) => eventually(() => marked(page).allTextContents())
  const title = (page: Page) => eventually(async () => (await page.locator(".explorer h1").allTextContents()).join())
  const focused = (page: Page) =>
    page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.className)

  it("follows an edit with its mark, its callers, its scroll and the keyboard, and keeps a bookmark", async () => {
    const page = await open({ symbol: "core/saw.ts:2" })
    await link(page, "Show the call at app/user.ts:83").click()
    await link(page, "Show the call at app/user.ts:84").click()
    await markedText(page).toEqual(['84  cut("second")'])
    expect(await address(page)).toMatchObject({ symbol: "core/saw.ts#cut", caller: "app/user.ts#build" })
    const { y } = await marked(page).boundingBox()

    await write(
      page,
      "app/user.ts",
      `export const fresh = () => cut()\n\n${USER.replace('cut("second")', 'cut("extra")\n  cut("second")')}`
    )
    await markedText(page).toEqual(['87  cut("second")'])
    await link(page, "fresh (exact)").waitFor()
    // Only the line that was added within the view has moved it.
    expect((await marked(page).boundingBox()).y - y).toBeCloseTo(20, -1)
    expect(await focused(page)).toMatch(/^Show the call at app\/user.ts/)
    await page.reload()
    await markedText(page).toEqual(['87  cut("second")'])

    await write(page, "app/user.ts", USER.replace(/ {2}cut.*\n/g, ""))
    await sees(page, "That call is no longer there")
    expect(await marked(page).count()).toBe(0)
    await write(page, "app/user.ts", USER)

    await visit(page)
    await page.locator(".lists").getByRole("link", { name: /cut/ }).click()
    await title(page).toContain("cut")
    expect(await address(page)).toEqual({ symbol: "core/saw.ts#cut" })
    await write(page, "core/saw.ts", FILES["core/saw.ts"].replace("cut", "chop"))
    await sees(page, "cut is no longer in core/saw.ts")
    await link(page, /chop/).waitFor()
    await write(page, "core/saw.ts", FILES["core/saw.ts"])
    await link(page, "Source of cut").waitFor()
  })

  it("tells equal names apart on a phone, and searches by id, place and any case", async () => {
    const page = await open({ symbol: "DatabaseWrapper" }, 375)
    await sees(page, "3 symbols are named")
    const texts = (rows) => rows.evaluateAll((all) => all.map((row) => row.querySelector(".whole-path").innerText))
    const differing = ["mysql/base.py", "oracle/base.py", "contrib/geography/mysql/base.py"]
    expect(await texts(page.locator(".symbols a"))).toEqual(differing)
    await link(page, /oracle/).click()
    await sees(page.locator(".subject"), "db/backends/oracle/base.py")

    const field = page.getByRole("combobox")
    await field.fill("databasewrapper")
    await eventually(() => texts(page.getByRole("option"))).toEqual(differing)
    for (const [query, name] of [["core/drill.ts#taken", "taken"], ["app/user.ts:83", "build"], ["GRÖẞE", "Größe"]]) {
      await field.fill(query)
      await page.keyboard.press("Enter")
      await title(page).toContain(name)
    }

    await field.fill("bore")
    await page.getByRole("option").waitFor()
    await site.stop()
    await field.fill("taken")
    await page.getByRole("search").getByRole("alert").waitFor()
    expect(await page.getByRole("option").count()).toBe(0)
    await site.start(false)
    await hurry(page)
    await page.getByRole("option", { name: "taken" }).waitFor()
  })

  it("says that there is no caller only when that is so, and marks a count that is cut", async () => {
    const page = await open({ symbol: "core/saw.ts#onlyTested" })
    const callers = page.getByRole("group", { name: "Callers", exact: true })
    await page.getByLabel("tests").uncheck()
    await sees(callers, "1 call hidden by the filters")
    await sees(callers, "0 of 1")
    await press(page, "Show all")
    await link(page, "top level (exact)").waitFor()

    await visit(page, { symbol: "core/saw.ts#onlyPassed" })
    await sees(callers, "Used, but not called by name")
    await link(page, /hooks/).click()
    await sees(callers, "No callers found")
    await visit(page, { symbol: "app/log.ts#note" })
    await sees(callers, "10+")
    await sees(page, "the first 1,000 of the 1,100 calls")
  })

  it("is a few Tabs from the source, and comes back to where it was left", async () => {
    const page = await open({ symbol: "core/saw.ts#cut" })
    await link(page, "user0 (exact)").focus()
    for (const key of ["ArrowRight", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key)
    expect(await focused(page)).toBe("Show the call at app/many.ts:4")
    for (const _ of [1, 2]) await page.keyboard.press("Tab")
    expect(await focused(page)).toBe("code")

    await page.setViewportSize({ width: 375, height: 700 })
    await page.getByLabel("guess").uncheck()
    await press(page, "Show 183 more")
    const call = link(page, "Show the call at app/many.ts:102")
    await call.click()
    await marked(page).filter({ hasText: "user100" }).waitFor()
    await press(page, "Calls")
    await call.click()
    await marked(page).waitFor()
    await press(page, "Calls")
    await call.waitFor()
    const { y } = await call.boundingBox()
    await link(page, "user100 (exact)").click()
    await title(page).toContain("user100")
    await press(page, "Back")
    await eventually(async () => (await call.boundingBox()).y).toBe(y)
    expect(await page.getByLabel("guess").isChecked()).toBe(false)

    await page.setViewportSize({ width: 1400, height: 900 })
    await call.click()
    await marked(page).filter({ hasText: "user100" }).waitFor()
    await page.locator(".source .code").evaluate((code) => code.scrollTo(0, 0))
    await call.click()
    await eventually(async () => (await marked(page).boundingBox()).y).toBeLessThan(900)
  })

  it("draws modules with their cycle, goes down to files, and shows the imports of a line", async () => {
    const page = await open({}, 375)
    await sees(page, "Left aside: 1 test file.")
    const boxes = page.getByRole("group", { name: "Modules" }).getByRole("link")
    expect(await boxes.allTextContents()).toEqual(["app/ ↻ 5 files", "core/ ↻ 3 files"])
    expect(await page.locator(".dependency.closing title").allTextContents()).toEqual(["core/ → app/: 1 file"])
    await link(page, "app/ → core/ 3 files").click()
    await link(page, /import \{ bore \}/).click()
    await markedText(page).toEqual(['1import { bore } from "../core/drill"'])

    await visit(page)
    await boxes.first().focus()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await link(page, "Open the folder").waitFor()
    await page.keyboard.press("Enter")
    await link(page, /^plane.ts .* lines/).waitFor()
    expect(await address(page)).toEqual({ folder: "core/" })
    await write(page, "core/new.ts", 'import "./plane"\n')
    await link(page, "new.ts → plane.ts").waitFor()
    expect(await scrollingSideways(page)).toEqual([])
  })

  it("answers a question, and lists references with the unsure ones apart", async () => {
    const page = await open()
    await page.getByRole("textbox", { name: "Ask about the code" }).fill("How does makeHole() reach bore()?")
    await page.keyboard.press("Enter")
    await sees(page.getByRole("region", { name: "Source" }), "makeHole")
    await page.reload()
    await page.getByRole("region", { name: "Flow" }).getByRole("link", { name: /bore core/ }).click()
    await press(page, "References")
    await sees(page, "3 references")
    await sees(page, "Imports and exports")
    await page.getByRole("region", { name: "Unsure" }).getByRole("link").click()
    await markedText(page).toEqual(['4  return "bore"'])
  })

  it("previews a rename, refuses a clash, makes it, and takes it back", async () => {
    const page = await open({ symbol: "core/drill.ts#bore", tab: "rename" })
    const preview = async (name: string) => {
      await page.getByLabel("New name").fill(name)
      await page.keyboard.press("Enter")
    }
    await preview("taken")
    await sees(page.getByRole("alert"), "The name taken is taken")
    await preview("pierce")
    await sees(page, "1 place to check yourself")
    await write(page, "app/late.ts", 'import { bore } from "../core/drill"\nbore()\n')
    await sees(page, "The files have changed, and this preview with them.")
    expect(read("core/drill.ts")).toBe(FILES["core/drill.ts"])

    await press(page, "Rename in 3 files")
    await title(page).toContain("pierce")
    expect(read("app/late.ts")).toContain("pierce()")
    await page.reload()
    await press(page, "Undo")
    await title(page).toContain("bore")
    expect([read("core/drill.ts"), read("app/late.ts").includes("pierce")]).toEqual([FILES["core/drill.ts"], false])
  })
})
