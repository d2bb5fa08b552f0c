import * as Fs from "node:fs"
import * as Http from "node:http"
import type { Page } from "playwright-core"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { scrollingSideways } from "../checkScreen.ts"
import { call, startOtherSite } from "../fixture.ts"
import { browserPath, eventually, hurry, MARKUP, press, rest, say, sees, startSite } from "../pageFixture.ts"

const FILES = {
  "saw.ts": "export function sharpen() {\n  return 'keen'\n}\n",
  "notes/oak tree.txt": "It has acorns.\n",
  ".env": "KEY=not-for-the-model\n",
  ".mortise/commands/mend.md": "---\ndescription: Mend a thing\n---\nPlease mend $ARGUMENTS"
}
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
const write = (path: string) => call("write_file", { path, content: "text\n" })

const field = (page: Page) => page.getByRole("textbox", { name: "Message" })
const said = (page: Page) => page.locator(".user p").allTextContents()

/** As the browser hands over files that are pasted, dropped or picked. */
const give = (page: Page, way: "paste" | "drop" | "pick", name: string, base64: string) =>
  page.evaluate(([way, name, base64]) => {
    const data = new DataTransfer()
    data.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name))
    const target = document.querySelector(way === "pick" ? "input[type=file]" : "textarea")
    if (way === "pick") target.files = data.files
    const event = new Event(way === "pick" ? "change" : way, { bubbles: true, cancelable: true })
    target.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }))
  }, [way, name, base64])

describe.skipIf(!browserPath)("the message field", () => {
  let site: Awaited<ReturnType<typeof startSite>>
  beforeAll(async () => void (site = await startSite(FILES)), 60_000)
  afterAll(() => site.close(), 60_000)

  const times = (text: string) => site.lastRequest().split(text).length - 1
  const countSessions = async () =>
    (await (await fetch(`${site.url}/sessions`, { headers: { authorization: `Bearer ${site.token}` } })).json()).total

  /** Opens the page through a proxy. `fate` says what becomes of each POST: its answer may be lost or held, or it may not arrive. */
  const openBehind = async (fate: (path: string) => "lose" | "hold" | "stop" | Promise<void> | undefined) => {
    const relay = async (request: Http.IncomingMessage, response: Http.ServerResponse) => {
      // The page then reads its events by a plain request.
      if (request.headers.upgrade) return void response.writeHead(400).end()
      const way = request.method === "POST" ? await fate(request.url) : undefined
      if (way === "stop") return void response.writeHead(502).end()
      const { origin: _origin, ...headers } = request.headers
      const options = { method: request.method, headers: { ...headers, host: new URL(site.url).host }, agent: false }
      const onward = Http.request(`${site.url}${request.url}`, options, (answer) => {
        if (way === "lose") response.writeHead(502).end()
        else if (way !== "hold") answer.pipe(response.writeHead(answer.statusCode, answer.headers))
      })
      request.pipe(onward.on("error", () => response.destroy()))
      response.on("close", () => onward.destroy())
    }
    const url = await startOtherSite((request, response) => void relay(request, response))
    const page = await site.open({ origins: [url] })
    await page.goto(`${url}/#token=${site.token}`)
    return page
  }

  it("keeps all of a draft over a reload, and sends it together", async () => {
    const page = await site.open({ width: 375 })
    await page.getByLabel("Plan first").check()
    await page.getByLabel("Effort").selectOption("high")
    await page.getByLabel("Profile").selectOption("auto")
    await say(page, "/model deepseek/deepseek-reasoner")
    await sees(page.locator(".facts"), "deepseek-reasoner")
    for (const way of ["paste", "drop", "pick"] as const) await give(page, way, `${way}.png`, DOT)
    await give(page, "drop", `${MARKUP}.png`, btoa("words"))
    await sees(page, `${MARKUP}.png is not attached: it is no PNG`)
    await give(page, "drop", "torn.png", DOT.slice(0, 24))
    await sees(page, "torn.png is not attached: the image is damaged")
    await press(page, "Remove drop.png")
    await field(page).fill("Build it")
    await eventually(() => page.locator(".attachments img").count()).toBe(2)

    await page.reload()
    await eventually(() => page.locator(".attachments img").count()).toBe(2)
    site.script(write("unplanned.txt"), { text: "Only planned." })
    await field(page).press("Enter")
    await sees(page, "Only planned.")
    expect(Fs.existsSync(`${site.root}/unplanned.txt`)).toBe(false)
    expect([times(DOT), await page.locator(".user img").count()]).toEqual([2, 2])
    expect(site.lastModel()).toBe("deepseek-reasoner")

    await rest(page)
    await site.stop()
    // As a server with several users logs a prompt.
    const [folder] = Fs.readdirSync(`${site.home}/sessions`)
    const line = JSON.stringify({ type: "user", text: "From the team", user: MARKUP })
    Fs.appendFileSync(`${site.home}/sessions/${folder}/${/[\da-f-]{36}/.exec(page.url())[0]}.jsonl`, `${line}\n`)
    await site.start()
    await page.evaluate(
      "Object.keys(sessionStorage).forEach((key) => /message/.test(key) && sessionStorage.removeItem(key))"
    )
    await page.reload()
    await sees(page.locator(".facts"), "deepseek-reasoner")
    expect(await page.locator(".facts select").evaluateAll((all) => all.map((each) => each.value))).toEqual([
      "high",
      "auto"
    ])
    await sees(page.locator(".user .label"), MARKUP)
    expect(await scrollingSideways(page)).toEqual([])
  })

  it("sends a first message and a steer once, whatever becomes of their answers", async () => {
    const before = await countSessions()
    let fates = { sessions: "lose", prompts: "stop" }
    const page = await openBehind((path) => fates[/(\w+)(\?.*)?$/.exec(path)[1]])
    site.script(write("once.txt"), { text: "Done once." })
    await say(page, "First words")
    await sees(page, "is sent as soon as it can be")
    fates = { prompts: "stop" }
    await page.reload()
    await page.waitForURL(/session=/)
    await sees(page.locator(".outbox"), "First words")
    fates = { prompts: "lose" }
    await page.reload()
    await sees(page, "Apply this change?")

    fates = { prompts: "hold" }
    await say(page, "Steer left")
    await sees(page, "Goes in at the next step")
    await say(page, "Steer right")
    await page.reload()
    await eventually(() => page.locator(".user.unread p").allTextContents()).toEqual(["Steer left", "Steer right"])
    await press(page, "Deny…")
    await page.keyboard.type("Not th")
    await page.reload()
    await page.getByLabel("What should it do instead?").press("End")
    await page.keyboard.type("ere\n")
    await sees(page, "Done once.")
    expect(["First words", "Steer left", "Steer right", "Not there"].map(times)).toEqual([1, 1, 1, 1])
    expect([await countSessions(), await page.locator(".outgoing").count()]).toEqual([before + 1, 0])
  })

  it("loses no key while the session is made, and makes it again if the server forgot it", async () => {
    let [release, fate] = [() => {}, "stop"]
    const held = new Promise<void>((resolve) => release = resolve)
    const page = await openBehind((path) => path.startsWith("/sessions?") ? held : fate)
    site.script({ text: "Heard." })
    await say(page, "Listen")
    await field(page).evaluate((element) => element.dataset.same = "yes")
    await page.keyboard.type("and th")
    release()
    await page.keyboard.type("en some")
    await page.waitForURL(/session=/)
    await page.keyboard.type(" more")
    await site.stop()
    await site.start()
    await sees(page, "This session does not exist")
    fate = undefined
    await hurry(page)
    await sees(page, "Heard.")
    await page.keyboard.type(" yet")
    expect([await page.locator("textarea[data-same]").inputValue(), await said(page)])
      .toEqual(["and then some more yet", ["Listen"]])
  })

  it("passes no question by Enter, and keeps half an answer", async () => {
    const page = await site.open()
    const options = [{ label: "Oak" }, { label: "Ash" }]
    const questions = ["Top", "Legs"].map((header) => ({ header, question: "Which wood?", options }))
    site.script(call("question", { questions }), { text: "Noted." })
    await say(page, "Ask me")
    await page.getByLabel("Your own answer: Top").pressSequentially("Walnut\n\n")
    await page.reload()
    await page.getByLabel("Your own answer: Legs").pressSequentially("Beech\n")
    await sees(page, "Noted.")
    expect(["Walnut", "Beech"].map(times)).toEqual([1, 1])
  })

  it("offers and runs commands, and completes and attaches mentions", async () => {
    const before = await countSessions()
    const page = await site.open()
    await say(page, "/mnd it")
    await sees(page, "There is no command /mnd.")
    expect([await field(page).inputValue(), await countSessions()]).toEqual(["/mnd it", before])

    const complete = async (typed: string, offer: string | RegExp, key: string) => {
      await page.keyboard.type(typed)
      await page.getByRole("option", { name: offer, selected: true }).waitFor()
      await page.keyboard.press(key)
    }
    site.script({ text: "Mended." }, { text: "A path." })
    await field(page).fill("")
    await eventually(() => page.getByText("There is no command").count()).toBe(0)
    await complete("/men", /Mend a thing/, "Enter")
    await complete("@oak", "notes/oak tree.txt", "Tab")
    await complete("@sharp", /saw.ts#sharpen/, "Enter")
    await page.keyboard.type("and @.env for me@saw.ts")
    await page.keyboard.press("Enter")
    await sees(page, "Mended.")
    await sees(page, "@.env is not attached: it may hold credentials")
    expect(await said(page)).toEqual(['Please mend @"notes/oak tree.txt" @saw.ts#sharpen and @.env for me@saw.ts'])
    expect(["acorns", "keen", "not-for-the-model"].map(times)).toEqual([1, 1, 0])

    await rest(page)
    await say(page, "/usr/bin/x fails")
    await sees(page, "A path.")
    await say(page, "/tools")
    await sees(page.locator(".command-report"), "read_file")
    await rest(page)
    await say(page, "/rewind")
    await complete("", /x fails/, "Enter")
    await eventually(() => said(page)).toHaveLength(1)
    await say(page, "/effort most")
    await sees(page, "“most” is none of auto, off")
    await say(page, "/diff")
    await page.waitForURL(/review\?session=/)
  })

  it("tries a failed turn with another model, and lets a server without one choose", async () => {
    const page = await site.open()
    site.script({ status: 402, body: "No credit" }, { text: "From the other." })
    await say(page, "Go on")
    await press(page, "Try another model…")
    await page.getByRole("option", { name: "deepseek/mock" }).click()
    await sees(page, "From the other.")
    expect([site.lastModel(), times("Go on")]).toEqual(["mock", 1])
    await sees(page.locator(".facts"), "deepseek/mock")

    await site.stop()
    await site.start(false, { baseUrls: { deepseek: site.providerUrl } })
    await page.goto(`${site.url}/?again`)
    await sees(page, "No model is configured")
    site.script({ text: "Chosen." })
    await say(page, "Hello")
    await page.getByRole("option", { name: "deepseek/mock" }).waitFor()
    await page.keyboard.press("Enter")
    await sees(page.locator(".facts"), "deepseek/mock")
    await field(page).press("Enter")
    await sees(page, "Chosen.")
  })
})
