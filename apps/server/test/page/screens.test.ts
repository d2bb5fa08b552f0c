/** Goes to every screen and state of the page, and holds each to `checkScreen`. */
import * as Fs from "node:fs"
import type { Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { checkScreen, faultsOf, runsAxe } from "../checkScreen.ts"
import { call } from "../fixture.ts"
import { browserPath, hurry, press, rest, say, sees, startSite } from "../pageFixture.ts"

const LONG = "shop/checkout/payments/providers/international/aVeryLongNameForTheFileThatTakesPayments.ts"
const CART = `import { round } from "../money/round"

/** The price of a cart, in cents. */
export function total(prices: Array<number>) {
  const sum = prices.reduce((all, price) => all + price, 0)
  return round(sum) // "total" is never below 0
}
export class Cart {
  emptyOut() {}
}
`
const FILES = {
  "shop/cart.ts": CART,
  "shop/cart.test.ts": 'import { total } from "./cart"\ntotal([1])\n',
  [LONG]: 'import { total } from "../../../../cart"\nexport const hooks = [total]\n' +
    'export function takeAPaymentFromACustomerInAnotherCountry(cart) {\n  cart.emptyOut()\n  return total([2]) + "total"\n}\n',
  "money/round.ts": 'import "../shop/cart"\nexport function round(cents: number) {\n  return Math.round(cents)\n}\n',
  "report/round.py": "def round(cents):\n    return cents\n",
  "report/sum.ts": 'import { total } from "../shop/cart"\nexport const sum = () => total([3])\n',
  "notes.txt": "one\n"
}
const TAX = {
  path: "shop/cart.ts",
  old_string: "Array<number>) {\n  const sum = prices",
  new_string: "Array<number>, tax: number) {\n  const sum = tax + prices"
}
const REPLY = `### Tax\n\nIt is **added** in \`total\`, as [the law](https://example.com/law) asks.

- [x] Change it
- [ ] Test it

> Prices are in cents.

| File | Change |\n| --- | --- |\n| ${LONG} | None |

\`\`\`ts\nconst price = total([250, 100], 19) // "${"a long line ".repeat(12)}"\n\`\`\``
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="

describe.skipIf(!browserPath)("every screen", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  beforeAll(async () => void (site = await startSite(FILES)), 60_000)
  afterAll(() => site.close(), 60_000)

  /** Checks the screen once it shows `text`. */
  const at = async (page: Page, name: string, text: string | RegExp) => {
    await sees(page, text)
    await checkScreen(page, name)
  }
  const go = (page: Page, view: string, fields = {}) =>
    page.evaluate((hash) => void (location.hash = hash), `#/${view}?${new URLSearchParams(fields)}`)

  it("is checked in a way that can fail", async () => {
    const page = await site.open({ fragment: "#token=wrong" })
    await at(page, "token", "That token was refused")
    await page.evaluate(() => {
      document.querySelector("h1").style.color = "light-dark(black, #222)"
      document.querySelector("form").style.minWidth = "400px"
      document.querySelector("label").remove()
    })
    const kinds = (await faultsOf(page, "spoilt")).map((fault) => fault.replace(/ at .*/, ""))
    const ofAxe = (width) => [`${width} px, light: label (critical)`, `${width} px, dark: color-contrast (serious)`]
    expect(kinds.sort()).toEqual(["375 px: html scrolls sideways", ...runsAxe ? [1400, 375].flatMap(ofAxe) : []].sort())
  })

  it("of the Explorer", async () => {
    const page = await site.open()
    await page.getByRole("link", { name: "Explorer", exact: true }).click()
    await at(page, "modules", "Most used functions")
    await page.getByRole("link", { name: /^shop\/ → money/ }).first().click()
    await at(page, "dependency", "import { round }")
    await page.getByRole("combobox").fill("ro")
    await page.getByRole("option").first().waitFor()
    await checkScreen(page, "search")
    await page.getByRole("combobox").fill("")
    await go(page, "graph", { ask: "How does total() reach round()?" })
    await at(page, "answer", "best match")
    await go(page, "graph", { symbol: "round" })
    await at(page, "ambiguous", "2 symbols are named")
    await go(page, "graph", { symbol: `${LONG}#takeAPaymentFromACustomerInAnotherCountry` })
    await page.getByRole("link", { name: "Cart.emptyOut (guess)" }).waitFor()
    await checkScreen(page, "callees")
    await go(page, "graph", { symbol: "shop/cart.ts#total", hide: "tests" })
    await at(page, "callers", "hidden")
    await go(page, "graph", { symbol: "shop/cart.ts", tab: "symbols", show: "source" })
    await page.getByRole("region", { name: "Symbols" }).waitFor()
    await checkScreen(page, "file")
    await go(page, "graph", { symbol: "shop/cart.ts#total", tab: "references" })
    await at(page, "references", "Imports and exports")
    await go(page, "graph", { symbol: "money/round.ts#round", tab: "rename", name: "toCents" })
    await at(page, "rename", "Rename in 2 files")
    await press(page, "Rename in 2 files")
    await page.getByRole("link", { name: "Source of toCents" }).waitFor()
    await checkScreen(page, "renamed")
    await press(page, "Undo")
    await page.getByRole("link", { name: "Source of round" }).waitFor()
  }, 120_000)

  it("of the message field", async () => {
    const page = await site.open()
    const field = page.getByRole("textbox", { name: "Message" })
    await at(page, "empty", "What shall we do in workspace?")
    await page.locator("input[type=file]").setInputFiles({
      name: "dot.png",
      mimeType: "image/png",
      buffer: Buffer.from(DOT, "base64")
    })
    await page.locator(".attachments img").waitFor()
    await field.fill("/")
    await at(page, "commands", "/compact")
    await field.fill("See @pay")
    await at(page, "mentions", LONG)
    await press(page, "Remove dot.png")
    await say(page, "/help")
    await at(page, "help", "Shift+Enter")
    await press(page, "Close the help")
    await page.getByRole("button", { name: "Model:" }).click()
    await at(page, "models", "deepseek/mock")
    await page.keyboard.press("Escape")
    await page.getByRole("region", { name: "Choose a model" }).waitFor({ state: "detached" })
    expect(await page.getByRole("alert").count()).toBe(0)
  }, 120_000)

  it("of a run, its review and the changes", async () => {
    const page = await site.open()
    const options = [{ label: "Net", description: "Tax is added at the end" }, { label: "Gross" }]
    const questions = [false, true].map((multiple) => ({
      header: multiple ? "Bills" : "Shop",
      question: "Which prices?",
      options,
      multiple
    }))
    const todos = ["completed", "in_progress", "pending"].map((status, n) => ({ subject: `Step ${n + 1}`, status }))
    site.script(
      { reasoning: "Look first.", ...call("read_file", { path: "shop/cart.ts" }) },
      call("read_file", { path: "missing.ts" }),
      call("question", { questions }),
      call("plan_exit", { plan: "# Add tax\n\n1. Change `total`.\n2. Tell its callers." }),
      call("todo_write", { todos }),
      call("edit_file", TAX),
      call("task", { description: "Write the note" }),
      call("write_file", { path: "tax.txt", content: "19%\n" }),
      { text: "Written." },
      call("bash", { command: "rm notes.txt" }),
      call("bash", { command: "echo made | tee made.txt; echo Waiting for the server; sleep 600" }),
      { text: REPLY }
    )
    await page.getByLabel("Plan first").check()
    await say(page, "Add tax to the cart")
    await page.getByRole("radio", { name: "Net" }).check()
    await checkScreen(page, "question")
    await press(page, "Answer")
    await at(page, "plan", "Carry out this plan?")
    await press(page, "Carry it out")
    await sees(page, "Apply this change?")
    await page.locator(".todos summary").click()
    await at(page, "approval", "Step 3")
    await page.locator(".todos summary").click()
    await press(page, "Allow for this session")
    await sees(page, "Allow bash?")
    await press(page, "Deny…")
    await checkScreen(page, "denial")
    await page.keyboard.type("Keep the notes\n")
    await sees(page.getByRole("region", { name: "Approval" }), "sleep 600")
    await press(page, "Allow once")
    await sees(page.locator(".output.live"), "Waiting for the server")
    await say(page, "Be brief")
    await at(page, "running", "Goes in at the next step")
    await press(page, "Stop")
    await rest(page)
    await say(page, "Sum it up")
    await page.locator(".reply .hljs-keyword").waitFor()
    await rest(page)
    for (const line of [".reasoning", ".call", ".agent"]) await page.locator(`${line} summary`).first().click()
    await page.locator(".reply table").scrollIntoViewIfNeeded()
    await page.locator(".cost summary").click()
    await at(page, "reply", "requests")
    await page.mouse.click(700, 200)

    await page.getByRole("link", { name: "Review the changes" }).click()
    await sees(page, "gains tax: number")
    await press(page, "Revert tax.txt")
    await sees(page, "Reverted")
    await press(page, "Comment on line 5")
    await page.getByLabel("Your comment").fill("Round it")
    Fs.appendFileSync(`${site.root}/shop/cart.ts`, "// mine\n")
    await hurry(page)
    await sees(page, "// mine")
    await press(page, "Revert shop/cart.ts")
    await at(page, "review", "Revert anyway")
    await page.getByRole("link", { name: "Changes", exact: true }).click()
    await page.getByRole("heading", { name: "Changes" }).waitFor()
    await page.getByRole("region", { name: "Sure to be broken" }).waitFor()
    await page.setViewportSize({ width: 375, height: 900 })
    await page.getByRole("button", { name: /^Facts/ }).click()
    await checkScreen(page, "changes")
    await go(page, "changes", { ref: "nowhere" })
    await at(page, "bad-ref", "names no commit")

    await page.getByRole("link", { name: "Chat", exact: true }).click()
    await say(page, "/rewind 1")
    await at(page, "undo", "Undo these changes")
    await press(page, "Undo")
    await sees(page, "Undid")
    await press(page, "Sessions")
    await checkScreen(page, "sessions")
  }, 180_000)

  it("of a failure, a preview and a hand-over", async () => {
    const page = await site.open()
    site.script(call("open_web_preview", { url: "http://elsewhere.test/shop" }), { status: 402, body: "No credit" })
    await say(page, "Show the shop")
    await press(page, "Allow once")
    await sees(page, "Add credit")
    await at(page, "preview", "This page is on another machine")
    await press(page, "Close the preview")
    await at(page, "failure", "Try another model…")
    await say(page, "/tools")
    await sees(page.locator(".command-report"), "read_file")
    await rest(page)
    await page.locator(".button-terminal").click()
    await at(page, "hand-over", "The session is free for the terminal")
    await site.stop()
    await say(page, "Are you there?")
    await sees(page, "Reconnecting")
    await at(page, "offline", "is sent as soon as it can be")
  }, 120_000)
})
