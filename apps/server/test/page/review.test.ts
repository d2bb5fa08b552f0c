import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest"
import { scrollingSideways } from "../checkScreen.ts"
import { call } from "../fixture.ts"
import { browserPath, eventually, hurry, MARKUP, press, rest, say, sees, startSite } from "../pageFixture.ts"

const CART = "export function total(price: number) {\n  return price\n}\n"
const TAXED = "export function total(price: number, tax: number) {\n  return price + tax\n}\n"
const FILES = {
  "cart.ts": CART,
  "order.ts": 'import { total } from "./cart"\nexport function order() {\n  return total(1)\n}\n',
  "order.test.ts": 'import { order } from "./order"\norder()\n',
  "notes.txt": "one\n"
}
const write = (path, content) => call("write_file", { path, content })

describe.skipIf(!browserPath)("the page's review", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  const sh = (script) => execFileSync("sh", ["-ec", script], { cwd: site.root })
  const read = (path) => Fs.readFileSync(`${site.root}/${path}`, "utf8")
  beforeAll(async () => {
    site = await startSite(FILES)
    sh("git tag v1")
  }, 60_000)
  beforeEach(() => void sh("git reset -q --hard v1; git clean -fdq"))
  afterAll(() => site.close(), 60_000)

  /** A session that has added tax and a file, and its review. */
  const review = async (width = 1400) => {
    const page = await site.open({ width })
    site.script(call("read_file", { path: "cart.ts" }), write("cart.ts", TAXED), write(`${MARKUP}.txt`, MARKUP), {
      text: "Taxed."
    })
    await say(page, "Add tax")
    await press(page, "Allow for this session")
    await sees(page, "Taxed.")
    await rest(page)
    await page.getByRole("link", { name: "Review the changes" }).click()
    return { page, cart: page.getByRole("region", { name: "cart.ts" }) }
  }

  it("puts the facts at their lines, reverts a file, and takes that back", async () => {
    sh("echo mine >> notes.txt")
    const { cart, page } = await review()
    await sees(cart, "gains tax: number")
    await sees(page.getByRole("region", { name: "Sure to be broken" }), "order.ts:3")
    await sees(page.getByRole("region", { name: "Tests" }), "not run")
    await sees(page, "2 changed files")
    await cart.getByRole("link", { name: "order:3" }).click()
    await page.getByRole("link", { name: "Source of order" }).waitFor()
    await page.goBack()

    await page.getByRole("button", { name: `Revert ${MARKUP}.txt` }).dblclick()
    await sees(page, "1 changed file")
    sh("echo '// mine' >> cart.ts")
    await hurry(page)
    await sees(cart, "// mine")
    await press(page, "Revert cart.ts")
    await sees(cart, "edits that the session did not make")
    await press(page, "Revert anyway")
    await sees(page, "No file holds a change of this session.")
    expect([read("cart.ts"), read("notes.txt")]).toEqual([CART, "one\nmine\n"])

    await page.reload()
    await press(page, "Take back the revert of cart.ts")
    await sees(cart, "// mine")
    await page.getByRole("link", { name: "Back to the chat" }).click()
    await sees(page, "Took back the revert of cart.ts")
  })

  it("keeps comments with their code, and sends them once, on a phone's screen", async () => {
    const { cart, page } = await review(375)
    await cart.getByRole("button", { name: "Comment on removed line 1" }).focus()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await page.getByLabel("Your comment on removed line 2").waitFor()
    await page.keyboard.type("Keep this")
    await press(cart, "Comment on line 2")
    await page.getByLabel("Your comment on line 2").waitFor()
    await page.keyboard.type("Round ")
    sh("sed -i '1i // one\\n// two' cart.ts")
    await hurry(page)
    await page.getByLabel("Your comment on line 4").waitFor()
    await page.keyboard.type("it")
    await page.reload()
    await eventually(() => page.getByLabel("Your comment on line 4").inputValue()).toBe("Round it")
    expect(await scrollingSideways(page)).toEqual([])

    // The first answer is lost, and so is the page.
    await page.evaluate(`{
      const real = fetch
      window.fetch = (path, init) => real(path, init).then((it) => path.endsWith("prompts") ? new Promise(() => {}) : it)
    }`)
    site.script({ text: "Rounded." })
    await press(page, "Send 2 comments")
    await eventually(site.lastRequest).toContain("Round it")
    await page.reload()
    await sees(page, "2 comments sent")
    expect(await page.getByLabel("Your comment").count()).toBe(0)
    await page.getByRole("link", { name: "Follow it in the chat" }).click()
    await sees(page, "Rounded.")
    await rest(page)
    expect(await page.locator(".log").getByText("I have reviewed").count()).toBe(1)
    expect(JSON.parse(site.lastRequest()).at(-1).content.split("\n\n").slice(1)).toEqual([
      "cart.ts, removed line 2 of the version before your changes\n>   return price\nKeep this",
      "cart.ts:4\n>   return price + tax\nRound it"
    ])
  })

  it("follows a run, and steers it with a comment", async () => {
    const page = await site.open()
    site.script(write("first.txt", "first\n"), write("second.txt", "second\n"), { text: "Both." })
    await say(page, "Write two")
    await press(page, "Allow once")
    await sees(page.getByRole("region", { name: "Approval" }), "second.txt")
    await page.getByRole("link", { name: "Review the changes" }).click()
    await press(page, "Comment on line 1")
    await page.getByLabel("Your comment").fill("Louder")
    expect(await page.getByRole("button", { name: "Revert first.txt" }).isDisabled()).toBe(true)
    await press(page, "Send 1 comment")
    await sees(page, "sent, for the agent's next step")

    const session = `${site.url}/sessions/${/session=([\w-]+)/.exec(page.url())[1]}`
    const headers = { authorization: `Bearer ${site.token}`, "content-type": "application/json" }
    const { pending } = await (await fetch(session, { headers })).json()
    const body = JSON.stringify({ type: "approval", decision: "once" })
    await fetch(`${session}/pending/${pending[0].id}`, { method: "POST", headers, body })
    await page.locator("[aria-label='Revert second.txt']:enabled").waitFor()
    expect(site.lastRequest()).toContain("first.txt:1\\n> first\\nLouder")
  })

  it("keeps the ref of the changes in the address, and lists whatever git does as it happens", async () => {
    sh(
      "sed -i 's/return price/return +price/' cart.ts; git -c user.name=t -c user.email=t@example.com commit -qam more"
    )
    const page = await site.open()
    await page.getByRole("link", { name: "Changes", exact: true }).click()
    await sees(page, "Nothing has changed.")
    const since = async (ref) => {
      await page.getByLabel("Since").fill(ref)
      await page.keyboard.press("Enter")
    }
    await since("nowhere")
    await sees(page.getByRole("alert"), '"nowhere" names no commit. Give a commit, a branch or a tag.')
    await since("v1")
    await sees(page.getByRole("region", { name: "Affected" }), "calls total")
    await sees(page.getByRole("region", { name: "Tests" }), "calls order, which calls total")
    await page.getByRole("region", { name: "Changed", exact: true }).getByRole("link", { name: "total" }).click()
    await page.getByRole("link", { name: "Source of total" }).waitFor()
    await page.goBack()
    await sees(page, "1 changed file")
    expect(await page.getByLabel("Since").inputValue()).toBe("v1")

    await since("")
    await sees(page, "Nothing has changed.")
    sh("echo '// why' >> order.ts; rm notes.txt; seq 2500 > long.csv")
    await hurry(page)
    await sees(page, "3 changed files")
    await sees(page.getByRole("region", { name: "order.ts" }), "// why")
    await press(page, "Show 2,000 of 2,500 lines")
    await page.getByRole("button", { name: "Show 500 more lines" }).waitFor()

    const top = async () => (await page.getByRole("region", { name: "order.ts" }).boundingBox()).y
    await page.getByText("3 changed files").click()
    await page.locator(".file-list").getByRole("link", { name: "order.ts" }).click()
    await eventually(top).toBeLessThan(900)
    await page.getByRole("link", { name: "Explorer" }).click()
    await page.getByRole("combobox").waitFor()
    await page.goBack()
    await page.getByRole("button", { name: "Show 500 more lines" }).waitFor()
    await eventually(top).toBeLessThan(900)
  })
})
