/** What only shows when several of the page's features, or several tabs, are used together. */
import * as Fs from "node:fs"
import * as Http from "node:http"
import type { Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { checkScreen } from "../checkScreen.ts"
import { call, startOtherSite } from "../fixture.ts"
import { browserPath, eventually, press, rest, say, sees, startSite } from "../pageFixture.ts"

const write = (path: string) => call("write_file", { path, content: "text\n" })

describe.skipIf(!browserPath)("the page's features together", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  beforeAll(async () => void (site = await startSite({ "readme.txt": "A bench\n" })), 60_000)
  afterAll(() => site.close(), 60_000)

  const turn = async (page: Page, text: string, ...calls: Array<ReturnType<typeof call>>) => {
    site.script(...calls, { text: `${text} done.` })
    await say(page, text)
    if (calls.length > 0) await press(page, "Allow once")
    await sees(page, `${text} done.`)
    await rest(page)
  }

  it("drops an error at the next message, and rewinds as far as it has asked about", async () => {
    const page = await site.open()
    await say(page, "/context ")
    await sees(page, "Nothing has been sent yet.")
    // With no prompt it is not stored, so releasing it would lose it.
    expect(await page.locator(".button-terminal").isDisabled()).toBe(true)
    await turn(page, "One", call("bash", { command: "echo made > made.txt" }))
    await say(page, "/continue ")
    await sees(page.getByRole("alert"), "no cut-off turn")
    await turn(page, "Two")
    await eventually(() => page.getByRole("alert").count()).toBe(0)

    await say(page, "/cost ")
    await page.getByRole("table", { name: "Cost" }).waitFor()
    await page.keyboard.press("Escape")
    await page.getByRole("table", { name: "Cost" }).waitFor({ state: "detached" })

    await say(page, "/rewind 1")
    await sees(page.getByRole("region", { name: "What to undo" }), "2 turns")
    await press(page, "Undo")
    await sees(page, "“One”, “Two”")
    expect([Fs.existsSync(`${site.root}/made.txt`), await page.locator(".thread h1").innerText()])
      .toEqual([false, "One"])
  })

  it("cancels a job, recovers an undo in a new session, and resumes the first, on a phone", async () => {
    const page = await site.open({ width: 375 })
    const file = `${site.root}/kept.txt`
    site.script(call("background_bash", { command: "sleep 600" }), { text: "Serving." })
    await say(page, "Serve")
    await sees(page, "Serving.")
    const first = page.url()
    await sees(page.locator(".job"), "sleep 600")
    await say(page, "/jobs cancel 1")
    await sees(page.locator(".command-report"), "job-1: cancelled")
    await rest(page)
    await turn(page, "Keep", write("kept.txt"))
    await press(page, "Undo the last turn")
    await sees(page, /^\/recover \w{8} brings back/)
    Fs.writeFileSync(file, "mine\n")

    await say(page, "/clear")
    await sees(page, "What shall we do")
    await say(page, "/recover")
    const row = page.getByRole("listitem").filter({ hasText: "An undo changed kept.txt" })
    await row.waitFor()
    await checkScreen(page, "recover")
    await press(row, "Bring back")
    await sees(page.getByRole("alert"), "Some files were left as they are")
    expect(Fs.readFileSync(file, "utf8")).toBe("mine\n")
    await press(page, "Replace them")
    await sees(page.locator(".command-report"), /restored +kept.txt/)
    expect([Fs.readFileSync(file, "utf8"), await page.locator(".command-report").count()]).toEqual(["text\n", 2])

    for (const [given, refusal] of [["..", "is no session's id"], ["zzz", "This session does not exist"]]) {
      await say(page, `/resume ${given}`)
      await sees(page.getByRole("alert"), refusal)
    }
    await say(page, "/resume")
    await page.locator(".sessions a:focus").waitFor()
    await page.keyboard.press("Escape")
    await page.locator("textarea:focus").waitFor()
    await say(page, `/resume ${/session=(\w{8})/.exec(first)[1].toUpperCase()}`)
    await sees(page, "Serving.")
    expect(page.url()).toBe(first)
  })

  it("shares unsent comments among tabs, keeps them when one closes, and plans first if that is ticked", async () => {
    const page = await site.open()
    await turn(page, "Write", write("noted.txt"))
    await page.getByLabel("Plan first").check()
    await page.getByRole("link", { name: "Review the changes" }).click()
    await sees(page, "1 changed file")
    const closed = await site.openTab(page.url())
    await press(closed, "Comment on line 1")
    await closed.getByLabel("Your comment").fill("Louder")
    await closed.close()
    await page.bringToFront()
    await eventually(() => page.getByLabel("Your comment").inputValue()).toBe("Louder")

    site.script(call("plan_exit", { plan: "# Shout" }))
    await press(page, "Send 1 comment")
    await page.getByRole("link", { name: "It waits for your answer in the chat first" }).click()
    await sees(page, "Carry out this plan?")
    await press(page, "Stop")
    await rest(page)
  })

  it("answers a click in the seventh tab behind a proxy that passes no WebSocket", async () => {
    const proxy = await startOtherSite((request, response) => {
      const { connection: _, host: _host, origin: _origin, upgrade, ...headers } = request.headers
      if (upgrade) return void response.writeHead(400).end()
      const onward = Http.request(site.url + request.url, { method: request.method, headers }, (answer) => {
        response.writeHead(answer.statusCode, answer.headers).flushHeaders()
        answer.pipe(response)
      })
      request.pipe(onward.on("error", () => response.destroy()))
      response.on("close", () => onward.destroy())
    })
    let tab = await site.openTab(`${proxy}/#token=${site.token}`)
    site.script(write("seventh.txt"), { text: "Through." })
    await say(tab, "Seven tabs")
    await sees(tab, "Apply this change?")
    for (let count = 1; count < 7; count++) {
      tab = await site.openTab(tab.url())
      await sees(tab, "Apply this change?")
    }
    await press(tab, "Allow once")
    await sees(tab, "Through.")
  }, 120_000)
})
